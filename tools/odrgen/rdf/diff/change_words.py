"""Describing terms and edits in words that a reviewer can read."""

import re
from collections.abc import Mapping

from odrgen.base.unicode import is_alpha, lower
from odrgen.rdf.diff.graph_version import GraphVersion, closure
from odrgen.rdf.diff.statement_edits import IDENTIFYING, Edit, NestingStep
from odrgen.rdf.namespaces import DCT, JSON, OWL, PREFIXES, RDF, RDFS, SCHEMA, SH, SKOS
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term, is_blank, is_literal, literal_parts

_PHRASES = {
    RDFS.subClassOf: "superclass",
    RDFS.subPropertyOf: "superproperty",
    SCHEMA.domainIncludes: "domain includes",
    SCHEMA.rangeIncludes: "range includes",
    SKOS.prefLabel: "preferred label",
    SKOS.altLabel: "alternative label",
    SKOS.inScheme: "scheme",
    OWL.versionInfo: "version",
    OWL.intersectionOf: "intersection",
    SH.in_: "allowed values",
    SH.or_: "alternatives (sh:or)",
    SH.xone: "alternatives (sh:xone)",
    SH.and_: "required shapes (sh:and)",
    SH.not_: "excluded shape",
    SH.node: "node shape",
    SH.property: "property shape",
    SH.minInclusive: "minimum",
    SH.maxInclusive: "maximum",
    SH.minExclusive: "exclusive minimum",
    SH.maxExclusive: "exclusive maximum",
}
_IN_FULL = {"min": "minimum", "max": "maximum", "iri": "IRI"}
_LABELS = (RDFS.label, SKOS.prefLabel, SH.name, DCT.title)
_KEY_PATHS = (JSON.key, JSON.name)
_TO_ALTERNATIVE = (SH.or_, RDF.first, RDF.rest)
_NESTING_SHOWN, _PARTS_SHOWN = 3, 12


class Wording:
    """Describes the terms and edits of two versions of a graph."""

    def __init__(self, old: GraphVersion, new: GraphVersion, prefixes: Mapping[str, str]) -> None:
        self._old, self._new = old, new
        declared = set(prefixes.values())
        self._speller = Speller({name: iri for name, iri in PREFIXES.items() if iri not in declared} | dict(prefixes))

    def name(self, term: Term) -> str:
        """Return an IRI or a literal as Turtle, abbreviated where a prefix fits."""
        return self._speller.spell(term)[0]

    def value(self, version: GraphVersion, term: Term, depth: int = _NESTING_SHOWN) -> str:
        """Return any term as text, showing blank nodes to `depth` levels."""
        if not is_blank(term):
            return "( )" if term == RDF.nil else self.name(term)
        if not depth:
            return "[ … ]"
        if (items := version.items(term)) is not None:
            return f"( {_abridged([self.value(version, item, depth - 1) for item in items[: _PARTS_SHOWN + 1]], ' ')} )"
        pairs = sorted(
            version.pairs(term), key=lambda pair: (pair[0] not in IDENTIFYING, pair[0], version.key(pair[1]))
        )
        parts = [f"{self.phrase(p)} {self.value(version, o, depth - 1)}" for p, o in pairs[: _PARTS_SHOWN + 1]]
        return f"[ {_abridged(parts, '; ')} ]" if parts else "[ ]"

    def phrase(self, predicate: Term) -> str:
        """Return a predicate in words if it is from a well-known vocabulary, or else its name."""
        if predicate in _PHRASES:
            return _PHRASES[predicate]
        for namespace in (RDF, RDFS, OWL, SH, SKOS, DCT):
            if predicate in namespace and is_alpha(local := predicate[len(namespace.iri) + 1 : -1]):
                words = lower(re.sub("(?<=[a-z])(?=[A-Z])", " ", local)).split()
                return " ".join(_IN_FULL.get(word, word) for word in words)
        return self.name(predicate)

    def label(self, version: GraphVersion, subject: Term) -> str | None:
        """Return a subject's label or, for a property shape, that of its property. English is preferred."""
        nodes = (subject, version.value(subject, SH.path))
        for labels in (version.values(node, predicate) for node in nodes for predicate in _LABELS):
            if parts := [literal_parts(label) for label in labels if is_literal(label)]:
                return min(parts, key=lambda part: (part.language or "en")[:2] != "en").text
        return None

    def sentence(self, edit: Edit) -> str:
        """Describe an edit, preceded by the path to the nested node that it changes."""
        phrase = self.phrase(edit.predicate)
        old = edit.old and self.value(self._old, edit.old)
        new = edit.new and self.value(self._new, edit.new)
        if edit.predicate == SH.in_ and edit.action.startswith("item") and self._judges_keys(edit.owners.new):
            # A list that is one of several alternatives is not the only way for a key to be allowed.
            way = " by name" if edit.owners.steps else ""
            return f"key {old} is no longer allowed{way}" if old else f"key {new} is now allowed{way}"
        message = {
            "added": f"{phrase} {new} added",
            "removed": f"{phrase} {old} removed",
            "changed": f"{phrase} changed from {old} to {new}",
            "renamed": f"{phrase} {old} renamed to {new}",
            "item-added": f"{new} added to {phrase}",
            "item-removed": f"{old} removed from {phrase}",
            "reordered": f"{phrase} reordered",
            "relinked": f"{phrase} {new} is {'now' if edit.new in self._new.forest.anchors else 'no longer'} shared",
        }[edit.action]
        if edit.predicate == SH.minCount and edit.action in ("added", "removed"):
            message = f"{phrase} changed from {old or 0} to {new or 0}"
        return "".join(f"{self._step(step)}: " for step in edit.owners.steps) + message

    def _judges_keys(self, shape: Term) -> bool:
        """Return whether a shape, or the one that it is an alternative of, judges the keys of a JSON object."""
        new = self._new
        outward = closure([shape], lambda node: [s for s, p in new.referrers.get(node, ()) if p in _TO_ALTERNATIVE])
        return next(filter(None, (new.value(node, SH.path) for node in outward)), None) in _KEY_PATHS

    def _step(self, step: NestingStep) -> str:
        names = (value for predicate in IDENTIFYING for value in self._new.values(step.node, predicate))
        name = next(names, None)
        return self.phrase(step.predicate) + (f" for {self.value(self._new, name)}" if name else "")


def _abridged(parts: list[str], separator: str) -> str:
    return separator.join(parts[:_PARTS_SHOWN] + ["…"] * (len(parts) > _PARTS_SHOWN))
