"""What a form generator needs to know of each question: its source, name, order, group, editor and viewer."""

import re
from collections.abc import Iterator

from odrgen.ontology.model.bindings import Slot
from odrgen.ontology.model.json_values import NUMBERS, STRINGS
from odrgen.ontology.model.names import escape, spaced
from odrgen.ontology.model.ontology import Ontology, Profile, reference_text
from odrgen.ontology.model.places import describing
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.graph import Statement
from odrgen.rdf.namespaces import DASH, DCT, RDF, RDFS, SH
from odrgen.rdf.terms import Term, integer, literal

_LONGEST_ONE_LINE = 255
_BY_FORMAT = {"date": DASH.DatePickerEditor, "date-time": DASH.DateTimePickerEditor}
_LINK_FORMATS = ("uri", "iri")


class Questions:
    """The numbered questions of one profile. Orders count within a group, so a new one moves only its neighbours."""

    def __init__(self, ontology: Ontology, profile: Profile) -> None:
        self._ontology, self._profile = ontology, profile
        self._overlays = {question.reference: question.overlay for question in profile.questions}
        self._groups: dict[str, dict[str, int]] = {}
        for reference in sorted(self._overlays, key=_natural):
            members = self._groups.setdefault(_group_of(reference), {})
            members[reference] = len(members) + 1
        self._titles: dict[str, str] = {}

    def source(self, node: SchemaNode) -> list[Statement]:
        if not (reference := self._reference(node)):
            return []
        file = self._overlays.get(reference, node.file.name)
        return [(DCT.source, self._ontology.names.source(file, reference)), (DCT.identifier, literal(reference))]

    def field(self, node: SchemaNode, slot: Slot) -> list[Statement]:
        """Return a slot's question, if it has one. A list whose items alone are a question is asked as that."""
        asked = node if self._reference(node) or not node.items else node.items
        if not (reference := self._reference(asked)):
            return []
        name = asked.title or node.title or spaced(slot.key)
        group = _group_of(reference)
        members = self._groups.setdefault(group, {})
        if reference == group:
            self._titles[group] = min(name, self._titles.get(group, name))
        return [
            *self.source(asked),
            (SH.name, literal(name, language=self._ontology.language)),
            (SH.order, integer(members.setdefault(reference, len(members) + 1))),
            (SH.group, self._group(group)),
            *zip((DASH.editor, DASH.viewer), self._widgets(node, slot), strict=True),
        ]

    def groups(self) -> Iterator[tuple[Term, list[Statement]]]:
        for order, group in enumerate(sorted(self._groups, key=_natural), 1):
            label = literal(self._titles.get(group, group), language=self._ontology.language)
            yield self._group(group), [(RDF.type, SH.PropertyGroup), (RDFS.label, label), (SH.order, integer(order))]

    def _reference(self, node: SchemaNode) -> str:
        return reference_text(node.annotations.get(self._profile.question_key or ""))

    def _group(self, group: str) -> Term:
        return self._ontology.names.in_profile(self._profile.name, f":group:{escape(group)}")

    def _widgets(self, node: SchemaNode, slot: Slot) -> tuple[Term, Term]:
        places = self._ontology.places
        nodes = [use.node for use in describing([places.use_of[node], *slot.place.uses])]
        nodes += [node.items] if node.items else []
        kinds, formats = slot.kinds, {inner.format for inner in nodes}
        if "object" in kinds:
            return DASH.DetailsEditor, DASH.DetailsViewer
        if kinds == frozenset({"boolean"}):
            return DASH.BooleanSelectEditor, DASH.LiteralViewer
        if any(inner.enum for inner in nodes):
            return DASH.EnumSelectEditor, DASH.LiteralViewer
        if slot.typed_format in _BY_FORMAT:
            return _BY_FORMAT[slot.typed_format or ""], DASH.LiteralViewer
        is_long = kinds == STRINGS and any((inner.length.most or 0) > _LONGEST_ONE_LINE for inner in nodes)
        is_link = not kinds & NUMBERS and not formats.isdisjoint(_LINK_FORMATS)
        return (
            DASH.TextAreaEditor if is_long else DASH.TextFieldEditor,
            DASH.HyperlinkViewer if is_link else DASH.LiteralViewer,
        )


def _group_of(reference: str) -> str:
    return reference.partition(".")[0] or reference


def _natural(reference: str) -> tuple[list[tuple[str, int, str]], str]:
    """Return a sort key that puts `1.9` before `1.10`."""
    runs = [(text, digits.lstrip("0")) for text, digits in re.findall(r"([^0-9]*)([0-9]*)", reference)]
    return [(text, len(digits), digits) for text, digits in runs], reference
