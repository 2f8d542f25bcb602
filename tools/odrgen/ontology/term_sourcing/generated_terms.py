"""Drafts the terms that places give rise to, with what the schema and the dictionary say of each."""

from collections.abc import Iterable, Sequence

from odrgen.ontology.model.bindings import Bindings, Slot
from odrgen.ontology.model.json_values import ARRAYS, NUMBERS, Kinds
from odrgen.ontology.model.names import Names, capitalised, spaced
from odrgen.ontology.model.ontology_terms import TermKind
from odrgen.ontology.model.places import Place, Places, Role, Use, describing
from odrgen.ontology.model.string_formats import TYPED_FORMATS
from odrgen.ontology.model.subschemas import SchemaNode, pointer_text
from odrgen.ontology.term_sourcing.dictionary_schema import DictionarySchema
from odrgen.ontology.term_sourcing.term_drafts import TermDraft
from odrgen.rdf.namespaces import RDFS, XSD
from odrgen.rdf.terms import Term

_ONE_DATATYPE = {"string": XSD.string, "boolean": XSD.boolean, "integer": XSD.integer}


class GeneratedTerms:
    """`drafts` has a property for every slot, and a class for every place that holds objects."""

    def __init__(self, places: Places, bindings: Bindings, names: Names, dictionary: DictionarySchema) -> None:
        self._places, self._slots, self._classes_at, self._names = places, bindings.slots, bindings.classes, names
        self._rows, self._from_dictionary = dictionary.rows, dictionary.nodes
        self.drafts: dict[Term, TermDraft] = {}
        for place in places:
            if place.is_slot:
                self._term(self._slots[place].predicate, TermKind.PROPERTY, place, spaced(place.key), place.uses)
            for level, classes in self._classes_at[place].items():
                self._classes(place, level, classes)
        for term in self.drafts.values():
            self._take_wording(term)
            if term.kind is TermKind.CLASS:
                term.parents += [parent for parent in self._inherited(term) if parent != term.iri]
            else:
                self._type_property(term)

    def _classes(self, place: Place, level: int, classes: Sequence[Term]) -> None:
        uses = sorted((use for use in place.uses if place.level(use.depth) == level), key=lambda use: -use.depth)
        # A list's own title names the property; the class goes by that of its items.
        uses = [use for use in uses if use.node.types != ARRAYS] or uses
        label = capitalised(spaced(place.key)) + (" item" if level else "")
        for index, term in enumerate(classes):
            self._term(term, TermKind.CLASS, place, label, uses).parents += classes[:index]

    def _term(self, iri: Term, kind: TermKind, place: Place, label: str, uses: Sequence[Use]) -> TermDraft:
        term = self.drafts.get(iri) or self.drafts.setdefault(iri, TermDraft(iri, kind, place.name.text, label))
        if place not in term.places:
            term.places.append(place)
        branches = {branch for use in uses for branch in use.node.branches()}
        written = list(filter(self._is_written, uses))
        term.nodes += [use.node for use in written if use.role is not Role.TEST and use.node not in branches]
        cited = [use.node for use in written if use.depth == written[0].depth and use.node not in branches]
        inside = {child for node in cited for child in (*node.all_of, *node.tests())}
        for node in cited or [use.node for use in written]:
            if node not in inside:
                term.sources.append(self._names.source(node.file.name, pointer_text(node.pointer), node.file.id))
        rows = self._rows.get(place, [])
        term.sources += [self._names.source(row.file_name, row.entry.path) for row in rows]
        if not written and not rows:
            term.sources += [self._names.source(use.node.file.name) for use in uses[:1]]
        return term

    def _take_wording(self, term: TermDraft) -> None:
        entries = [row.entry for place in term.places for row in self._rows.get(place, ())]
        titles = _distinct([*(node.title for node in term.nodes), *(entry.label for entry in entries)])
        if titles:
            term.label, *term.other_labels = titles
        descriptions = _distinct(node.description for node in term.nodes)
        if not descriptions and term.kind is not TermKind.CLASS:
            descriptions = _distinct(
                node.ref.description for node in term.nodes if node.ref and not self._is_class(node)
            )
        term.comments = _distinct([*descriptions, *(entry.comment for entry in entries)])

    def _is_written(self, use: Use) -> bool:
        """Return whether a subschema is written in the schema, and not made from a row of the dictionary."""
        return use.node not in self._from_dictionary

    def _is_class(self, node: SchemaNode) -> bool:
        return bool(node.ref and self._classes_at[self._places.of[node.ref]])

    def _inherited(self, term: TermDraft) -> list[Term]:
        """Return the classes of the definitions that every one of a class's places refers to, whatever the case."""
        inherited = []
        for place in term.places:
            uses = [use for use in place.uses if term.iri in self._classes_at[place].get(place.level(use.depth), ())]
            targets = [use.node.ref for use in uses if use.node.ref and use.role is Role.CERTAIN]
            parents = {parent for node in targets for parent in self._classes_at[self._places.of[node]].get(0, ())[:1]}
            if term.iri not in parents:
                inherited.append(parents - set(self._classes_at[self._places.root][0]))
        return sorted(set.intersection(*inherited)) if inherited else []

    def _type_property(self, term: TermDraft) -> None:
        """Give a property its kind, domains and ranges, from what its slots hold."""
        datatypes: list[Term] = []
        classes: list[Term | None] = []
        open_ended = False
        for slot in term.places:
            assert slot.parent
            term.domains += self._classes_at[slot.parent].get(slot.parent.level(slot.owner_depth), ())[:1]
            kinds = self._slots[slot].kinds
            open_ended |= not kinds
            if "object" in kinds:
                classes += self._range_classes(slot)
            if scalars := kinds - {"object"}:
                datatypes.append(_datatype(scalars, self._slots[slot]))
        if open_ended or (datatypes and classes):
            return
        if datatypes:
            numeric = set(datatypes) == {XSD.integer, XSD.decimal}
            term.kind = TermKind.DATATYPE_PROPERTY
            term.ranges = [datatypes[0] if len(set(datatypes)) == 1 else XSD.decimal if numeric else RDFS.Literal]
            written = [use for slot in term.places for use in describing(slot.uses) if self._is_written(use)]
            term.schema_range = term.ranges[0] if any(use.node.stated_kinds() for use in written) else None
        else:
            term.kind = TermKind.OBJECT_PROPERTY
            term.ranges = [] if None in classes else list(filter(None, classes))

    def _range_classes(self, slot: Place) -> list[Term | None]:
        """Return the classes of a slot's objects, following `$ref`s; or None alone where they have none."""
        classes: list[Term | None] = []
        pending = [slot]
        for place in pending:
            if by_level := self._classes_at[place]:
                classes.append(by_level[max(by_level)][0])
            else:
                targets = (
                    self._places.of[use.node.ref] for use in place.uses if use.node.ref and use.role is not Role.TEST
                )
                pending += [target for target in dict.fromkeys(targets) if target not in pending]
        return classes or [None]


def _datatype(kinds: Kinds, slot: Slot) -> Term:
    if kinds == {"string"} and slot.typed_format:
        return TYPED_FORMATS[slot.typed_format]
    if len(kinds) == 1 and (only := _ONE_DATATYPE.get(min(kinds))):
        return only
    return XSD.decimal if kinds <= NUMBERS else RDFS.Literal


def _distinct(texts: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(text for text in texts if text and not text.isspace()))
