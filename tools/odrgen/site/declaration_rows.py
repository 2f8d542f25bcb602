"""Presents a record's `odr` blocks as rows of linked terms, with what the record says of each."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from odrgen.base.diagnostics import OdrgenError, shortened
from odrgen.ontology.model.adopted import local_name
from odrgen.ontology.model.names import expand
from odrgen.rdf.terms import Term
from odrgen.records.reading.record import OdrBlock, Record
from odrgen.site.addresses import Ref
from odrgen.site.catalogue import Catalogue
from odrgen.site.linked_words import joined, phrase
from odrgen.text.toml_text import parse_toml

_DECLARING = ("class", "property", "scheme", "shape")
_KIND_WORDS = {"annotation": "advice", "resolve": "meaning", "deprecate": "retirement"}
_WORDING_KEYS = ("definition", "text", "reason", "message")
# The keys that a row shows, with their headings. Those of the first table name terms.
_LINKING_KEYS = {
    "replaces": "Replaces",
    "replaced-by": "Replaced by",
    "parents": "A kind of",
    "domain": "Property of",
    "range": "Holds",
    "scheme": "Values from",
    "inverse": "Inverse of",
    "key": "Identified by",
    "disjoint-with": "Never also",
    "target": "Applies to",
    "property": "Constrains",
}
_OTHER_KEYS = {"concepts": "Values", "cardinality": "How many", "identity": "Identity", "use": "Follows", "paths": "At"}
_MOST_VALUES, _LONGEST_VALUE = 24, 300


class DeclarationRow(NamedTuple):
    """One declaration. `fate` says why it is not in force as written, if it is not."""

    kind: str
    term: Ref
    wording: str = ""
    facts: tuple[tuple[str, Ref], ...] = ()
    fate: Ref | None = None


class DeclarationRows:
    """Reads the rows from a block's own text, so that a proposed or superseded record shows what it says itself."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue, self._ontology = catalogue, catalogue.ontology
        self._additions = {addition.declared.location: addition for addition in self._ontology.additions}

    def of(self, record: Record, block: OdrBlock) -> list[DeclarationRow]:
        """Return the rows of a block. There are none if it cannot be read, or is Turtle that is not in force."""
        if block.language == "turtle":
            addition, terms = self._additions.get(block.location), self._catalogue.terms
            refs = [terms[subject] for subject in addition.statements if subject in terms] if addition else []
            return [DeclarationRow(ref.kind, ref, ref.summary) for ref in refs]
        try:
            by_kind = parse_toml(block.text, block.location.path, block.location.line + 1)
        except OdrgenError:
            return []
        tables = [
            (kind, *pair) for kind, named in by_kind.value.items() if isinstance(named, dict) for pair in named.items()
        ]
        tables.sort(key=lambda table: by_kind.locate(table[:2]).line or 0)
        return [self._row(record, kind, name, table) for kind, name, table in tables if isinstance(table, dict)]

    def _row(self, record: Record, kind: str, name: str, table: dict[str, Any]) -> DeclarationRow:
        wording = next((self._text(table[key]) for key in _WORDING_KEYS if key in table), "")
        term = Ref(name, kind="code") if kind == "question" else self._ref(name)
        fate = self._fate(record, self._term(name)) if kind in _DECLARING else None
        return DeclarationRow(_KIND_WORDS.get(kind, kind), term, wording, tuple(self._facts(name, table)), fate)

    def _facts(self, name: str, table: dict[str, Any]) -> Iterator[tuple[str, Ref]]:
        for key, heading in (_LINKING_KEYS | _OTHER_KEYS).items():
            if not (value := table.get(key)):
                continue
            is_listing = isinstance(value, list) or (isinstance(value, dict) and key in ("concepts", "property"))
            texts = [self._text(member) for member in (value if is_listing else [value])]
            if key == "concepts":
                refs = [self._concept(name, text) for text in texts]
            elif key in _LINKING_KEYS:
                refs = list(map(self._ref, texts))
            else:
                refs = [Ref(shortened(text, _LONGEST_VALUE), kind="code" if key == "paths" else "") for text in texts]
            more = [Ref(f"and {len(refs) - _MOST_VALUES} more")] if refs[_MOST_VALUES:] else []
            yield heading, joined([*refs[:_MOST_VALUES], *more], ", ")

    def _fate(self, record: Record, term: Term) -> Ref | None:
        catalogue, in_force = self._catalogue, self._ontology.declared.get(term)
        if retirement := self._ontology.retirements.get(term):
            return phrase(
                "Renamed by " if retirement.is_rename else "Retired by ", catalogue.record(retirement.by.record)
            )
        if in_force and in_force.record is not record:
            return phrase(
                "Now decided by " if record.location in self._ontology.log.retired else "Decided by ",
                catalogue.record(in_force.record),
            )
        return None if in_force and not in_force.is_retired else Ref("Not in force")

    def _concept(self, scheme: str, name: str) -> Ref:
        declared = self._ontology.schemes.get(self._term(scheme))
        concepts = declared.concepts.values() if declared else ()
        iris = (concept.iri for concept in concepts if name in (concept.text, local_name(concept.iri)))
        return self._catalogue.terms.get(next(iris, ""), Ref(name))

    def _term(self, name: str) -> Term:
        return expand(name, self._ontology.readable_prefixes) or self._ontology.names.declared(name)

    def _ref(self, name: str) -> Ref:
        return self._catalogue.terms.get(self._term(name), Ref(name, kind="code"))

    def _text(self, value: Any) -> str:
        """Return a value as text. Of a table, that is its name, its text in the project's language, or its first."""
        if isinstance(value, dict):
            return str(value.get("name") or value.get(self._ontology.language) or next(iter(value.values()), ""))
        return str(value)
