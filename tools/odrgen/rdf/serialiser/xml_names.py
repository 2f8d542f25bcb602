"""Writing IRIs as the qualified names of XML, which RDF/XML needs for properties and may use for types."""

import re
from collections.abc import Iterable, Mapping
from xml.parsers import expat

from odrgen.rdf.lexical import NAME_CHARACTER
from odrgen.rdf.namespaces import PREFIXES, RDF
from odrgen.rdf.parsing.parser import is_valid_iri
from odrgen.rdf.serialiser.labels import text_digest
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term, iri_value

_NAME_CHARACTERS = re.compile(f"(?:{NAME_CHARACTER}|[.-])*")
_XML_NAMESPACES = ("http://www.w3.org/XML/1998/namespace", "http://www.w3.org/2000/xmlns/")
_SYNTAX_NAMES = (
    *("RDF", "Description", "ID", "about", "nodeID", "resource", "datatype", "parseType", "li"),
    *("aboutEach", "aboutEachPrefix", "bagID"),
)
SYNTAX_TERMS = frozenset(f"<{RDF.iri}{name}>" for name in _SYNTAX_NAMES)
"""The names that RDF/XML keeps for its own syntax."""


class XmlNames:
    """Gives qualified names, with the given prefixes where XML allows them, and new ones for other namespaces."""

    def __init__(self, prefixes: Mapping[str, str]) -> None:
        allowed = {
            name: namespace
            for name, namespace in prefixes.items()
            if (not name or _is_name(name)) and not name.lower().startswith("xml") and name != "rdf"
            if _is_namespace(namespace) and namespace != RDF.iri
        }
        self._namespaces = {**Speller(allowed).namespaces, "rdf": RDF.iri}
        self._prefix_of = {namespace: name for name, namespace in self._namespaces.items()}
        self._used = {"rdf"}

    def qualified(self, term: Term) -> str | None:
        """Return an IRI's qualified name, or None if it can have none."""
        iri = iri_value(term)
        name_end = _NAME_CHARACTERS.match(iri[::-1])
        assert name_end
        cuts = [cut for cut in range(len(iri) - name_end.end(), len(iri)) if _is_name(iri[cut:])]
        known = [cut for cut in reversed(cuts) if iri[:cut] in self._prefix_of]
        cut = next((cut for cut in known or cuts if _is_namespace(iri[:cut])), None)
        if cut is None or term in SYNTAX_TERMS:
            return None
        prefix = self._prefix_of[iri[:cut]] if known else self._new_prefix(iri[:cut])
        self._used.add(prefix)
        return f"{prefix}:{iri[cut:]}" if prefix else iri[cut:]

    def declarations(self, iris: Iterable[Term]) -> dict[str, str]:
        """Return the prefixes of the names given so far, and those that Turtle would use for these IRIs.

        XML has no use for the second kind, but they let a conversion back to Turtle keep its prefixed names.
        """
        speller = Speller(self._namespaces)
        used = self._used.union(prefix for iri in iris if (prefix := speller.spell(iri)[1]) is not None)
        return {name: self._namespaces[name] for name in sorted(used)}

    def _new_prefix(self, namespace: str) -> str:
        """Bind the namespace's usual prefix, or one from its digest. A counter would renumber others on an edit."""
        usual = [name for name, iri in PREFIXES.items() if iri == namespace]
        digest = text_digest(namespace).removeprefix("_:")
        candidates = [*usual, *(f"ns{digest[:length]}" for length in range(6, len(digest)))]
        prefix = next(name for name in candidates if name not in self._namespaces)
        self._namespaces[prefix], self._prefix_of[namespace] = namespace, prefix
        return prefix


def _is_name(text: str) -> bool:
    """Return whether the text is an XML name with no colon. Expat judges it, as parsers allow less than XML 1.0."""
    try:
        return bool(_NAME_CHARACTERS.fullmatch(text) and expat.ParserCreate().Parse(f"<{text}/>", True))
    except expat.ExpatError:
        return False


def _is_namespace(iri: str) -> bool:
    """Return whether RDF/XML lets a prefix stand for this IRI."""
    extends_rdf = iri.startswith(RDF.iri) and iri != RDF.iri
    return is_valid_iri(iri) and iri not in _XML_NAMESPACES and not extends_rdf
