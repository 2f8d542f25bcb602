"""Finds the name nearest to a misspelt one, quickly enough to do so thousands of times among thousands of names."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from odrgen.base.diagnostics import nearest

_RAREST, _SHORTLIST = 6, 8


class NearNames:
    """Some names, indexed by their runs of three letters."""

    def __init__(self, names: Iterable[str]) -> None:
        self._names = names

    def shortlist(self, word: str) -> list[str]:
        """Return the few names that share most of a word's rarest runs."""
        sharing = sorted((self._by_run[run] for run in _runs(word) if run in self._by_run), key=len)
        return [name for name, _ in Counter(chain(*sharing[:_RAREST])).most_common(_SHORTLIST)]

    def hint(self, word: str) -> str:
        """Return `Did you mean 'x'? ` for the nearest name, or an empty string, to open a remedy with."""
        name = nearest(word, self.shortlist(word))
        return f"Did you mean {name!r}? " if name else ""

    @cached_property
    def _by_run(self) -> dict[str, list[str]]:
        index = defaultdict(list)
        for name in sorted(self._names, key=lambda name: (len(name), name)):
            for run in _runs(name):
                index[run].append(name)
        return index


def _runs(word: str) -> list[str]:
    padded = f"  {word.lower()} "
    return list(dict.fromkeys(padded[start : start + 3] for start in range(len(padded) - 2)))
