"""Finds the places that may describe one node of a document."""

from odrgen.ontology.model.places import Place, Places


class SameNodes:
    """Sorts places into families: a place with those that it refers to, and so too their slots of one key.

    All that describe one node are in one family. So are two that only refer to the same definition.
    """

    def __init__(self, places: Places) -> None:
        self._leaders: dict[Place, Place] = {}
        self._children: dict[Place, dict[str | None, Place]] = {}
        pairs = [(place, places.of[node.ref]) for node, place in places.of.items() if node.ref]
        while pairs:
            pairs += self._unite(*map(self.family, pairs.pop()))

    def family(self, place: Place) -> Place:
        """Return the one place that stands for a place's family."""
        while place in self._leaders:
            leader = self._leaders[place]
            self._leaders[place] = self._leaders.get(leader, leader)
            place = leader
        return place

    def _unite(self, first: Place, second: Place) -> list[tuple[Place, Place]]:
        """Merge two families, and return the pairs of their children that must be merged in turn."""
        if first is second:
            return []
        fewer, more = sorted((self._take_children(first), self._take_children(second)), key=len)
        self._leaders[second], self._children[first] = first, more
        return [(more.setdefault(key, child), child) for key, child in fewer.items()]

    def _take_children(self, leader: Place) -> dict[str | None, Place]:
        if leader in self._children:
            return self._children.pop(leader)
        children: dict[str | None, Place] = {None: leader.unnamed["value"]} if "value" in leader.unnamed else {}
        children.update(leader.slots.items())
        return children
