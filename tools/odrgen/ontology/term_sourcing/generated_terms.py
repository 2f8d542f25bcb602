"""Drafts the terms that places give rise to, with what the schema and the dictionary say of each."""

from collections import defaultdict
from collections.abc import Sequence

from odrgen.ontology.model.bindings import Bindings, Slot
from odrgen.ontology.model.json_values import ARRAYS, NUMBERS, Kinds
from odrgen.ontology.model.names import capitalised, spaced
from odrgen.ontology.model.ontology_terms import TermKind
from odrgen.ontology.model.places import Place, Places, Role, Use, describing
from odrgen.ontology.model.string_formats import TYPED_FORMATS
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.dictionary_schema import DictionarySchema
from odrgen.ontology.term_sourcing.mapped_names import MappedNames
from odrgen.ontology.term_sourcing.term_drafts import TermDraft, label_for
from odrgen.ontology.term_sourcing.term_wording import Mention, TermWording
from odrgen.rdf.namespaces import RDFS, XSD
from odrgen.rdf.terms import Term

_ONE_DATATYPE = {"string": XSD.string, "boolean": XSD.boolean, "integer": XSD.integer}


class GeneratedTerms:
    """`drafts` has a property for every slot, and a class for every place that holds objects."""

    def __init__(
        self, context: Context, places: Places, bindings: Bindings, dictionary: DictionarySchema, mapped: MappedNames
    ) -> None:
        self._context, self._mapped = context, mapped
        self._places, self._slots, self._classes_at = places, bindings.slots, bindings.classes
        self._rows, self._from_dictionary = dictionary.rows, dictionary.nodes
        self._mentions: dict[Term, list[Mention]] = defaultdict(list)
        self.drafts: dict[Term, TermDraft] = {}
        self.wording = TermWording(context.names, context.language, mapped.term_map)
        for place in places:
            if place.is_slot:
                self._term(self._slots[place].predicate, TermKind.PROPERTY, place, spaced(place.key), place.uses)
            for level, classes in self._classes_at[place].items():
                self._classes(place, level, classes)
        for term in self.drafts.values():
            (self.wording.take_shared if term.is_shared else self.wording.take_all)(term, self._mentions[term.iri])
            if term.is_described_elsewhere:
                term.parents = []
            elif term.kind is TermKind.CLASS:
                term.parents += [parent for parent in self._inherited(term) if parent != term.iri]
        for term in self.drafts.values():
            if term.kind is not TermKind.CLASS:
                self._type_property(term)
            if term.is_shared:
                term.domains, term.ranges = self._widest(term.domains), self._widest(term.ranges)

    def _classes(self, place: Place, level: int, classes: Sequence[Term]) -> None:
        uses = sorted((use for use in place.uses if place.level(use.depth) == level), key=lambda use: -use.depth)
        # A list's own title names the property; the class goes by that of its items.
        uses = [use for use in uses if use.node.types != ARRAYS] or uses
        label = capitalised(spaced(place.key)) + (" item" if level else "")
        for index, term in enumerate(classes):
            self._term(term, TermKind.CLASS, place, label, uses).parents += classes[:index]

    def _term(self, iri: Term, kind: TermKind, place: Place, label: str, uses: Sequence[Use]) -> TermDraft:
        if iri not in self.drafts:
            self.drafts[iri] = self._new_term(iri, kind, place, label)
        term = self.drafts[iri]
        if term.places[-1:] != [place]:
            term.places.append(place)
        self._mentions[iri].append(self._mention(place, uses, is_of_class=kind is TermKind.CLASS))
        return term

    def _new_term(self, iri: Term, kind: TermKind, place: Place, label: str) -> TermDraft:
        context, cells = self._context, self._mapped.cells.get(iri)
        declared = context.in_force.declaring.get(iri)
        if not cells and not declared and iri not in context.adoption.terms:
            return TermDraft(iri, kind, place.name.text, label)
        written = cells[0].row.names[cells[0].column] if cells else declared.name if declared else ""
        name, is_outside = context.references.own_name(iri) or written, context.is_outside(iri)
        label = label_for(name, kind)
        is_shared = is_outside or bool(self._mapped.term_map)
        is_adopted = iri in context.adoption.terms
        return TermDraft(
            iri,
            kind,
            name,
            label,
            is_shared=is_shared or is_adopted,
            is_outside=is_outside,
            is_adopted=is_adopted,
            is_named=True,
        )

    def _mention(self, place: Place, uses: Sequence[Use], *, is_of_class: bool) -> Mention:
        branches = {branch for use in uses for branch in use.node.branches()}
        written = list(filter(self._is_written, uses))
        nodes = [use.node for use in written if use.role is not Role.TEST and use.node not in branches]
        outermost = [use.node for use in written if use.depth == written[0].depth and use.node not in branches]
        inside = {child for node in outermost for child in (*node.all_of, *node.tests())}
        cited = [node for node in outermost or [use.node for use in written] if node not in inside]
        rows = self._rows.get(place, [])
        referred = [node.ref.description for node in nodes if node.ref and not (is_of_class or self._is_class(node))]
        file = self._context.names.source(uses[0].node.file.name) if uses and not written and not rows else None
        return Mention(place, nodes, cited, rows, referred, file)

    def _widest(self, classes: list[Term]) -> list[Term]:
        """Return distinct classes, less those that are a kind of another among them."""
        distinct = dict.fromkeys(classes)

        def is_covered(start: Term) -> bool:
            ancestors = [start]
            for term in ancestors:
                parents = self.drafts[term].parents if term in self.drafts else ()
                if start in parents:
                    return False
                ancestors += [parent for parent in parents if parent not in ancestors]
            return any(ancestor in distinct for ancestor in ancestors[1:])

        return [term for term in distinct if not is_covered(term)]

    def _is_refinement(self, slot: Place) -> bool:
        """Return whether a definition that a slot's object refers to says what the same property holds."""
        namesakes = [self._slots[other] for other in self._places.slots_named(slot.parent or slot, slot.key)]
        return any(other.kinds and other.predicate == self._slots[slot].predicate for other in namesakes)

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
            open_ended |= not kinds and not (term.is_shared and self._is_refinement(slot))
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
        return RDFS.Literal if _admits_other_text(slot) else TYPED_FORMATS[slot.typed_format]
    if len(kinds) == 1 and (only := _ONE_DATATYPE.get(min(kinds))):
        return only
    return XSD.decimal if kinds <= NUMBERS else RDFS.Literal


def _admits_other_text(slot: Slot) -> bool:
    """Return whether a slot has its format in some branches, and any text in another."""
    uses = describing(slot.place.uses)
    roles = {use.role for use in uses if use.node.format}
    unformatted = (use for use in uses if "string" in (use.node.stated_kinds() or ()) and not use.node.format)
    return roles == {Role.BRANCH} and any(unformatted)
