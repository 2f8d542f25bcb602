"""Finds the place at which each subschema applies."""

from collections.abc import Iterator
from itertools import repeat
from types import MappingProxyType

from odrgen.ontology.model.freezing import fill_in
from odrgen.ontology.model.names import ROOT, ROOT_NAME, Name
from odrgen.ontology.model.places import Place, Places, Role, Use, alongside
from odrgen.ontology.model.subschemas import Schema, SchemaNode


class PlaceFinder:
    """Builds the places of a schema, its dictionary and its profiles. Nothing else changes a place."""

    def __init__(self) -> None:
        self._definitions: dict[Name, Place] = {}
        self._place_of: dict[SchemaNode, Place] = {}
        self._use_of: dict[SchemaNode, Use] = {}
        self._slots: dict[Place, dict[str, Place]] = {}
        self.places = Places(
            Place(ROOT_NAME, ROOT),
            MappingProxyType(self._definitions),
            MappingProxyType(self._place_of),
            MappingProxyType(self._use_of),
        )

    def add(self, schema: Schema, profile: str | None = None) -> None:
        """Add the base's schema, or after it a profile's."""
        self._walk(self.places.root, schema.root, profile)
        for parts, node in sorted(schema.definitions.items()):
            name = Name.of_definition(parts)
            if name not in self._definitions:
                self._definitions[name] = Place(name, parts[-1], profiles=_only(profile))
            self._walk(_also_in(self._definitions[name], profile), node, profile)

    def slot(self, owner: Place, key: str, depth: int, profile: str | None = None) -> Place:
        """Return the slot of a key, which is added if it is new."""
        if owner not in self._slots:
            self._slots[owner] = {}
            fill_in(owner, slots=MappingProxyType(self._slots[owner]))
        if key not in owner.slots:
            self._slots[owner][key] = Place(owner.name.child(key), key, owner, True, depth, profiles=_only(profile))
        return _also_in(owner.slots[key], profile)

    def attach(self, place: Place, use: Use, profile: str | None = None) -> None:
        self._place_of[use.node] = place
        self._use_of[use.node] = use
        if profile and not place.profiles:
            fill_in(place, overlaid=(*place.overlaid, use))
        else:
            fill_in(place, uses=(*place.uses, use))

    def _walk(self, start: Place, node: SchemaNode, profile: str | None) -> None:
        pending = [(start, Use(node, 0, Role.CERTAIN))]
        while pending:
            place, use = pending.pop()
            if use.node not in self._place_of:
                self.attach(place, use, profile)
                inner = [*self._below(place, use, profile), *zip(repeat(place), alongside(use))]
                pending += reversed(inner)

    def _below(self, place: Place, use: Use, profile: str | None) -> Iterator[tuple[Place, Use]]:
        """Return the subschemas for an object's values and keys, each with its place."""
        node, depth, role = use
        for key, child in node.properties.items():
            yield self.slot(place, key, depth, profile), Use(child, 0, role)
        unnamed = [("value", node.additional_properties), ("value", node.unevaluated_properties)]
        for _, child in node.pattern_properties:
            unnamed.append(("value", child))
        for suffix, inner in (*unnamed, ("key", node.property_names)):
            if inner:
                if suffix not in place.unnamed:
                    new = Place(place.name.part(suffix), f"{place.key} {suffix}", place, profiles=_only(profile))
                    fill_in(place, unnamed={**place.unnamed, suffix: new})
                yield (
                    _also_in(place.unnamed[suffix], profile),
                    Use(inner, 0, Role.BRANCH if role is Role.CERTAIN else role),
                )


def _only(profile: str | None) -> frozenset[str]:
    return frozenset([profile] if profile else [])


def _also_in(place: Place, profile: str | None) -> Place:
    """Note that one more profile has a place that the base lacks."""
    if profile and place.profiles:
        fill_in(place, profiles=place.profiles | {profile})
    return place
