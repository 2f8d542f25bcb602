"""The forms of the IRIs that odrgen mints. A generated name depends only on the place that it names."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from odrgen.base.unicode import casefold, is_alpha, lower, upper
from odrgen.ontology.model.freezing import no_entries
from odrgen.rdf.namespaces import JSON_VALUE
from odrgen.rdf.parsing.parser import is_valid_iri
from odrgen.rdf.terms import Term, iri

ROOT = "Document"
_REMEMBERED_KEYS = 4096

# Fixed ranges, not `str.isalpha`, whose answer changes with the Python version.
_UNSAFE = re.compile("[^A-Za-z0-9_\\-\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u02ff\u0370-\u037d\u037f-\u1fff\u3001-\ud7ff]")
_UNSAFE_IN_PATH = re.compile(r"[^A-Za-z0-9_\-./~$]")
_WORD_BREAK = re.compile(r"[_\-\s]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_SPACING = re.compile(r"[\s_\-\\]|\[\]")
_ABSOLUTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*://|(urn|tag|mailto|doi|info):")
_SPACES = ("class", "shape", "def", "def-class", "def-shape", "scheme", "glossary", "constraint", "record", "source")


def _percent(match: re.Match[str]) -> str:
    return "".join(f"%{byte:02X}" for byte in match[0].encode(errors="surrogateescape"))


@lru_cache(maxsize=_REMEMBERED_KEYS)
def escape(key: str) -> str:
    """Return a key as part of a name. Dots and colons are escaped too, which leaves them free to separate parts."""
    return _UNSAFE.sub(_percent, key) if key else "()"


def escape_path(path: str) -> str:
    return _UNSAFE_IN_PATH.sub(_percent, path)


def expand(text: str, prefixes: Mapping[str, str]) -> Term | None:
    """Return the IRI that is written in full, in angle brackets or with a known prefix; else None."""
    prefix, colon, local = text.partition(":")
    if text.startswith("<") and text.endswith(">"):
        value = text[1:-1]
    elif colon and prefix in prefixes:
        value = prefixes[prefix] + local
    elif _ABSOLUTE.match(text):
        value = text
    else:
        return None
    return iri(value) if is_valid_iri(value) else None


def is_term_name(text: str) -> bool:
    """Return whether text can be the name of a term: a letter, then letters, digits, `_` and `-`."""
    return is_alpha(text[:1]) and not _UNSAFE.search(text)


def whole_value(key: str) -> Term:
    """Return the property that holds a key's value as one node, even where it is an array."""
    return JSON_VALUE[escape(key)]


@lru_cache(maxsize=_REMEMBERED_KEYS)
def spaced(key: str) -> str:
    """Return `dateOfBirth` as `date of birth`. Acronyms keep their capitals."""
    words = [word if word[1:] != lower(word[1:]) else lower(word) for word in _WORD_BREAK.split(key) if word]
    return " ".join(words) or repr(key)


def folded(name: str) -> str:
    """Return a name or a path without its case and spacing, for loose comparison."""
    return casefold(_SPACING.sub("", name))


def capitalised(text: str) -> str:
    return upper(text[:1]) + text[1:]


class Name(NamedTuple):
    """Where something is in a schema: on a data path from the root, or in a definition."""

    text: str
    in_definition: bool = False

    @classmethod
    def of_definition(cls, parts: Iterable[str]) -> "Name":
        return cls("::".join(map(escape, parts)), in_definition=True)

    def child(self, key: str) -> "Name":
        if self != ROOT_NAME:
            return Name(f"{self.text}.{escape(key)}", self.in_definition)
        return Name(f"%{ord(ROOT[0]):02X}{ROOT[1:]}" if key == ROOT else escape(key))

    def part(self, suffix: str) -> "Name":
        return Name(f"{self.text}:{suffix}", self.in_definition)


ROOT_NAME = Name(ROOT)


@dataclass(frozen=True, slots=True)
class Names:
    """Mints the IRIs of one ontology."""

    prefix: str
    namespace: str
    profiles: tuple[str, ...] = ()
    stated: Mapping[str | None, Term] = no_entries()
    """The IRIs that hand-written headers give the whole ontology, under None, and its modules."""
    version_pattern: str | None = None
    """The project's own form of version IRI, which holds `{version}`."""

    @property
    def prefixes(self) -> dict[str, str]:
        spaces = {f"{self.prefix}-{space}": f"{self.namespace}{space}/" for space in _SPACES}
        spaces |= {f"{self.prefix}-profile-{name}": f"{self.namespace}profile/{name}/" for name in self.profiles}
        return {self.prefix: self.namespace, **spaces}

    @property
    def ontology(self) -> Term:
        return self.stated.get(None) or iri(self.namespace.removesuffix("#"))

    @property
    def documents(self) -> str:
        """How the IRIs of versions and modules start. They name documents, so they cannot be fragments."""
        document, mark, _ = self.namespace.partition("#")
        return f"{document.removesuffix('/')}/" if mark else document

    @property
    def glossary(self) -> Term:
        """The scheme of the glossary's entries. It is a term, so it is in the namespace."""
        return self.within("graph", "glossary")

    def within(self, space: str, text: str) -> Term:
        return f"<{self.namespace}{space}/{text}>"

    def declared(self, name: str) -> Term:
        return f"<{self.namespace}{name}>"

    def local_name(self, term: Term) -> str | None:
        """Return what follows the namespace in one of the ontology's own IRIs, or None for any other."""
        return term[len(self.namespace) + 1 : -1] if term.startswith(f"<{self.namespace}") else None

    def slot(self, name: Name) -> Term:
        return self.within("def", name.text) if name.in_definition else self.declared(name.text)

    def class_(self, name: Name) -> Term:
        return self.within("def-class" if name.in_definition else "class", name.text)

    def shape(self, name: Name) -> Term:
        return self.within("def-shape" if name.in_definition else "shape", name.text)

    def graph(self, name: str | None = None, version: str | None = None) -> Term:
        """Return the IRI of a module or another named part, or of one version of it or of the whole."""
        whole = f"{self.documents}graph"
        if version:
            pattern = self.version_pattern or f"{self.documents}version/{{version}}"
            whole = pattern.replace("{version}", escape_path(version))
        return iri(f"{whole.removesuffix('/')}/{name}" if name else whole)

    def home(self, module: str | None) -> Term:
        """Return the IRI of the graph that defines a module's terms."""
        return self.stated.get(module) or (self.graph(module) if module else self.ontology)

    def in_profile(self, profile: str, text: str) -> Term:
        return self.within(f"profile/{profile}", text)

    def profile_shape(self, profile: str, shape: Term) -> Term:
        """Return the IRI of a profile's own version of a shape."""
        space, _, text = shape[len(self.namespace) + 1 : -1].partition("/")
        return self.in_profile(profile, text if space == "shape" else f":def:{text}")

    def shapes_graph(self, module: str | None) -> Term:
        return self.graph(f"{module}-shapes" if module else "shapes")

    def source(self, file_name: str, fragment: str = "", file_id: str | None = None) -> Term:
        """Return the IRI of an input file, or of a part of it."""
        base = file_id or f"{self.namespace}source/{escape_path(file_name)}"
        return with_fragment(iri(base), escape_path(fragment)) if fragment else iri(base)


def with_fragment(term: Term, fragment: str) -> Term:
    """Return an IRI with a fragment added: after `:` where the namespace has already used its one `#`."""
    return f"{term[:-1]}{':' if '#' in term else '#'}{fragment}>"
