"""Matches the headers of a table to the columns that odrgen knows."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern

_REMARK = re.compile(r"\((s|optional|required|y/n|yes/no)\)|\A\s*(skos|rdfs|dct|dcterms|dc|sh):")
_IN_LANGUAGE = PinnedPattern(r"(.{1,40}?)[ _.:@(\[-]+([A-Za-z]{2}(?:[-_][A-Za-z0-9]{2,8})*)[)\]]?|(.{1,40})@([\w-]+)")
_NOT_ALPHANUMERIC = PinnedPattern(r"[\W_]+")


def folded(text: str) -> str:
    """Return a header's letters and digits in lower case, less any prefix like `skos:` or remark like `(s)`."""
    return _NOT_ALPHANUMERIC.sub("", _REMARK.sub("", unicode.casefold(unicode.nfkc(text))))


@dataclass(frozen=True, slots=True)
class TableLayout:
    """The columns that one kind of table, such as a glossary, may have."""

    noun: str
    columns: Mapping[str, str]
    """Each column's folded headers, best first and spaced. Earlier columns choose first."""
    keys: tuple[str, ...]
    """A table needs one of these columns. The first is what a keyed file is keyed by."""
    shorthand: str
    """The column that a keyed file's plain values fill."""
    translated: tuple[str, ...] = ()
    """Columns that may come once a language, as `label@fr`."""

    def assign(self, headers: Sequence[str]) -> dict[int, str]:
        """Return the column that each header stands for, by position.

        Where two headers fit one column, the better one gets it.
        """
        free = {folded(header): index for index, header in reversed(list(enumerate(headers)))}
        assigned = {}
        for column, names in self.columns.items():
            if name := next((name for name in names.split() if name in free), None):
                assigned[free.pop(name)] = column
        for index in sorted(free.values()):
            if (translation := self._translation(headers[index])) and translation not in assigned.values():
                assigned[index] = translation
        return assigned

    def score(self, headers: Sequence[str]) -> int:
        """Return how many columns a row of headers names, or 0 if no key column is among them."""
        columns = [column.partition("@")[0] for column in self.assign(headers).values()]
        return len(columns) if any(key in columns for key in self.keys) else 0

    def _translation(self, header: str) -> str | None:
        """Return the column, such as `label@fr`, for a header that names a translated column and a language."""
        match = _IN_LANGUAGE.fullmatch(header.strip())
        if not match:
            return None
        name, language = folded(match[1] or match[3]), match[2] or match[4]
        # "Term ID" and "Term no" are far likelier to be identifiers than Indonesian and Norwegian.
        if language.lower() in ("id", "no", "nr", "by", "of") and not re.search(r"[@(\[]", header):
            return None
        return next((f"{c}@{language}" for c in self.translated if name in self.columns[c].split()), None)
