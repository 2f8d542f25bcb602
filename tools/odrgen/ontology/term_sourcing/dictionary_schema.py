"""Turns a data dictionary into subschemas, so that it compiles like a schema, or adds to one."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from odrgen.base.codes.input_codes import TermCode
from odrgen.base.diagnostics import Location, Problems
from odrgen.ontology.inputs.dictionary.row_constraints import RowConstraint
from odrgen.ontology.inputs.value_types import ValueType
from odrgen.ontology.model.constraints import Count, Counted
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.json_values import Kinds
from odrgen.ontology.model.ontology import RowNote
from odrgen.ontology.model.places import Place, Role, Use, describing, kinds_by_depth
from odrgen.ontology.model.subschemas import SchemaFile, SchemaNode
from odrgen.ontology.term_sourcing.dictionary_values import DictionaryValues
from odrgen.ontology.term_sourcing.place_finder import PlaceFinder
from odrgen.rdf.terms import Term

if TYPE_CHECKING:
    from odrgen.ontology.inputs.dictionary.dictionary_table import DictionaryEntry


@dataclass(frozen=True, slots=True)
class DictionaryRow:
    entry: DictionaryEntry
    file_name: str


@dataclass(slots=True)
class _Branch:
    """One key in the tree of the rows' paths."""

    first: DictionaryRow
    """The first row whose path passes through here."""
    entry: DictionaryEntry | None = None
    arrays: int = 0
    children: dict[str, _Branch] = field(default_factory=dict)


class DictionarySchema:
    """`root` holds only what the dictionary says and the schema does not. `rows` are the rows about each place."""

    def __init__(self, rows: Iterable[DictionaryRow], finder: PlaceFinder, problems: Problems) -> None:
        self._finder, self._problems = finder, problems
        self.rows: dict[Place, list[DictionaryRow]] = {}
        self.nodes: set[SchemaNode] = set()
        self.value_labels: dict[Place, dict[Term, str]] = {}
        """The labels of the codes that are allowed at a place."""
        self._values = DictionaryValues(problems)
        self.unchecked = self._values.unchecked
        tree = self._tree(list(rows))
        self.root = self._node(tree, finder.places.root, ()) if tree else None

    def note(self, row: DictionaryRow) -> RowNote:
        """Return where a row is, and those of its cells that are only kept as text."""
        location = row.entry.location
        return RowNote(location, (*row.entry.extra, *self._values.kept_as_text.get(location, ())))

    def _tree(self, rows: list[DictionaryRow]) -> _Branch | None:
        root = _Branch(rows[0]) if rows else None
        for row in rows:
            assert root
            branch = root
            for step in row.entry.steps:
                if step.key or branch is not root:
                    branch = branch.children.setdefault(step.key, _Branch(row))
                branch.arrays = max(branch.arrays, step.arrays)
            if branch.entry:
                if replace(branch.entry, location=row.entry.location, path=row.entry.path) != row.entry:
                    self._refuse(row.entry, f"is also described at {branch.entry.location}", "Keep one row for it.")
                continue
            branch.first, branch.entry = row, row.entry
            branch.arrays = max(branch.arrays, row.entry.many)
        return root

    def _node(self, branch: _Branch, place: Place, keys: tuple[str, ...]) -> SchemaNode | None:
        """Return the subschema for one key, or None where the dictionary adds nothing to the schema."""
        entry, known = branch.entry, describing(place.uses)
        kinds = kinds_by_depth(known)
        depth = self._depth(branch, kinds)
        if entry:
            self.rows.setdefault(place, []).append(branch.first)
        file = _file_of(branch.first)
        properties, required = self._members(branch, place, keys, depth)
        stated = _types(branch)
        own_types = _as_types(kinds[depth]) if depth in kinds else stated
        node = SchemaNode(file, keys, types=own_types, properties=frozen(properties), required=required)
        adds = bool(properties or required or (stated and depth not in kinds))
        if entry:
            plain = node
            node, labels = self._values.constrained(node, entry, [use.node for use in known if use.depth == depth])
            adds |= node is not plain
            if labels:
                self.value_labels[place] = labels
            if entry.max_count == 0 and not depth:
                forbidden = RowConstraint("cardinality", "", "0", None, "forbids the key", "Forbid it in a schema.")
                self._values.give_up(node, entry, forbidden)
        nodes = [node]
        for level in reversed(range(depth)):
            types = _as_types(kinds[level]) if level in kinds else frozenset({"array"})
            nodes.insert(0, SchemaNode(file, keys, types=types, items=nodes[0]))
        if entry and depth and (counts := _item_counts(entry, [use.node for use in known if not use.depth])):
            nodes[0], adds = replace(nodes[0], item_count=counts), True
        if known and not adds:
            return None
        for level, node in enumerate(nodes):
            self.nodes.add(node)
            self._finder.attach(place, Use(node, level, Role.CERTAIN))
        return nodes[0]

    def _depth(self, branch: _Branch, kinds: dict[int, Kinds]) -> int:
        depth = 0
        while "array" in kinds.get(depth, ()) and (depth < branch.arrays or kinds[depth] <= {"array", "null"}):
            depth += 1
        if depth >= branch.arrays or depth not in kinds:
            return max(depth, branch.arrays)
        self._refuse(branch.first.entry, "has many values here, but one in the schema", "Correct one of the two.")
        return depth

    def _members(
        self, branch: _Branch, place: Place, outer: tuple[str, ...], depth: int
    ) -> tuple[dict[str, SchemaNode], tuple[str, ...]]:
        """Return the subschemas of an object's keys, and the keys that it newly requires."""
        entry = branch.entry
        if branch.children and entry and entry.type and entry.type.json_type not in ("object", "array"):
            member = next(iter(branch.children.values())).first.entry
            self._refuse(entry, f"is a {entry.type.json_type}, yet has the member {member.path}", "Make it an object.")
        known = describing(place.uses)
        demanded = {key for use in known if use.role is Role.CERTAIN for key in use.node.required}
        properties, required = {}, []
        for key, child in branch.children.items():
            slots = self._finder.places.slots_named(place, key) or [self._finder.slot(place, key, depth)]
            for other in slots[1:] if child.entry else ():
                self.rows.setdefault(other, []).append(child.first)
            keys = (*outer, key)
            member_node = self._node(child, slots[0], keys)
            if child.entry and child.entry.min_count and key not in demanded:
                required.append(key)
                member_node = member_node or self._blank(child, slots[0], keys)
            if member_node:
                properties[key] = member_node
        return properties, tuple(required)

    def _blank(self, branch: _Branch, place: Place, keys: tuple[str, ...]) -> SchemaNode:
        node = SchemaNode(_file_of(branch.first), keys)
        self.nodes.add(node)
        self._finder.attach(place, Use(node, 0, Role.CERTAIN))
        return node

    def _refuse(self, entry: DictionaryEntry, fault: str, remedy: str) -> None:
        cause = entry.location.path, remedy
        self._problems.error(TermCode.DICTIONARY_SHAPE, f"{entry.path} {fault}", entry.location, remedy, cause=cause)


def _file_of(row: DictionaryRow) -> SchemaFile:
    def locate(_: object) -> Location:
        return row.entry.location

    return SchemaFile(row.file_name, None, locate)


def _types(branch: _Branch) -> frozenset[str] | None:
    stated: ValueType | None = branch.entry.type if branch.entry else None
    nullable = ["null"] if stated and stated.nullable else []
    if branch.children:
        return frozenset(["object", *nullable])
    if stated and stated.json_type != "array":
        return frozenset([stated.json_type, *nullable])
    return branch.entry.choices.json_types if branch.entry and branch.entry.choices else None


def _as_types(kinds: Kinds) -> frozenset[str]:
    return (kinds - {"integer", "fraction"}) | {"number"} if "fraction" in kinds else kinds


def _item_counts(entry: DictionaryEntry, known: list[SchemaNode]) -> Count:
    """Return the row's limits on the number of items, less those that the schema has already."""
    least, most = entry.min_count, entry.max_count if entry.max_count != 1 else None
    if entry.item_count:
        least, most = entry.item_count.least or least, entry.item_count.most
    is_least_new = least and all(other.item_count.least != least for other in known)
    is_most_new = most is not None and all(other.item_count.most != most for other in known)
    return Count(Counted.ITEMS, least if is_least_new else None, most if is_most_new else None)
