"""Hands out new names, each to one group of places."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from odrgen.base.unicode import casefold
from odrgen.ontology.model.term_map import Column, RowTarget
from odrgen.ontology.naming.key_words import Words, property_name, type_name


@dataclass(slots=True, eq=False)
class NameRequest:
    """A group of cells that need one new name."""

    column: Column
    targets: Sequence[RowTarget]
    candidates: Iterator[Words]
    """The best first. Those that make no name are passed over."""
    rank: tuple[int, ...]
    """Of the requests for one name the lowest gets it. If they tie none does, since it would suit each as well."""
    tried: list[str] = field(default_factory=list)

    def untried(self) -> Iterator[str]:
        """Return the names of the remaining candidates, and note each as tried."""
        for name in filter(None, map(self.spell, filter(None, self.candidates))):
            self.tried.append(name)
            yield name

    def spell(self, words: Words) -> str:
        return property_name(words) if self.column == "property" else type_name(words)

    @property
    def is_in_base(self) -> bool:
        return any(not target.place.profiles for target in self.targets)


class NamePool:
    """The names that are in use. Two that differ only in the case of a later letter count as one."""

    def __init__(self, taken: Iterable[str]) -> None:
        self._taken = set(map(_identity, taken))
        self._counters = Counter[str]()

    def grant(self, requests: Sequence[NameRequest]) -> dict[NameRequest, str]:
        """Return a name for each request. The base is served first, so that profiles change none of its names."""
        in_base = self._grant([request for request in requests if request.is_in_base])
        return in_base | self._grant([request for request in requests if not request.is_in_base])

    def _grant(self, pending: list[NameRequest]) -> dict[NameRequest, str]:
        """Serve requests in rounds, so that one's first choice goes before another's second."""
        granted: dict[NameRequest, str] = {}
        exhausted = []
        while pending:
            rivals: dict[str, list[NameRequest]] = defaultdict(list)
            for request in pending:
                if name := next(filter(self._is_free, request.untried()), None):
                    rivals[_identity(name)].append(request)
                else:
                    exhausted.append(request)
            pending = []
            for group in rivals.values():
                group.sort(key=lambda request: request.rank)
                if len(group) == 1 or group[0].rank != group[1].rank:
                    winner = group.pop(0)
                    granted[winner] = self._take(winner.tried[-1])
                pending += group
        return granted | {request: self._take(self._last_resort(request)) for request in exhausted}

    def _last_resort(self, request: NameRequest) -> str:
        """Return a name that a tie left free, or else a numbered one."""
        stem = request.tried[0] if request.tried else request.spell((request.column,))
        name = next(filter(self._is_free, request.tried), stem)
        while not self._is_free(name):
            self._counters[stem] += 1
            name = f"{stem}{self._counters[stem] + 1}"
        return name

    def _is_free(self, name: str) -> bool:
        return _identity(name) not in self._taken

    def _take(self, name: str) -> str:
        self._taken.add(_identity(name))
        return name


def _identity(name: str) -> str:
    return name[:1] + casefold(name[1:])
