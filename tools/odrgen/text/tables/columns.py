"""Matches the headers of a table to the columns that odrgen knows."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from odrgen.base import unicode
from odrgen.base.codes.text_codes import SyntaxCode
from odrgen.base.diagnostics import Problems, did_you_mean, nearest
from odrgen.base.unicode import PinnedPattern
from odrgen.text.tables.own_headers import OwnHeaders, toml_string

PREFIXED_HEADER = PinnedPattern(
    r"(?P<name>[A-Za-z][\w.-]*:[\w.-]+|<?https?://[^\s<>@^()]+>?)"
    r"(?:@(?P<language>[A-Za-z][A-Za-z0-9-]*)|\^\^(?P<datatype>[^\s()]+))? ?(?:\((?P<options>\w+ ?=.*)\))?"
)
"""A header that names an RDF property, such as `skos:note@en` or `dct:subject(separator=";")`."""

_REMARK = re.compile(r"\((s|optional|required|y/n|yes/no)\)|\A\s*(skos|rdfs|dct|dcterms|dc|sh):")
_IN_LANGUAGE = PinnedPattern(r"(.{1,40}?)[ _.:@(\[-]+([A-Za-z]{2}(?:[-_][A-Za-z0-9]{2,8})*)[)\]]?|(.{1,40})@([\w-]+)")
_NOT_ALPHANUMERIC = PinnedPattern(r"[\W_]+")
_LIKENESS = 0.75
_SHORTEST_SIGN = 4
_LONGEST_TRANSLATED = 60


@lru_cache(maxsize=4096)
def folded(text: str) -> str:
    """Return a header's letters and digits in lower case, less any prefix like `skos:` or remark like `(s)`."""
    return _NOT_ALPHANUMERIC.sub("", _REMARK.sub("", unicode.casefold(unicode.nfkc(text))))


def position_of(header: str, headers: Sequence[str]) -> int | None:
    """Return where a header that the project file names is. One that is spelt just so comes first."""
    if header in headers:
        return headers.index(header)
    name = folded(header)
    return next((index for index, other in enumerate(headers) if name and folded(other) == name), None)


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
    language_names: Mapping[str, str] = field(default_factory=dict)
    """The tags of the languages that such a header may name in a word, as `French label` does."""
    signs: Mapping[str, str] = field(default_factory=dict)
    """Words that suggest a column when they start or end a header that is not understood."""
    lenient: tuple[str, ...] = ()
    """Columns whose headers other tables often use for something else. A fault in one is only a warning."""
    verbatim: tuple[str, ...] = ()
    """Columns whose text holds signs that Markdown would take for markup."""
    reads_properties: bool = False
    """Whether a header that is no column may name an RDF property."""
    own: OwnHeaders = field(default_factory=lambda: OwnHeaders("FILE"))

    def with_own(self, own: OwnHeaders) -> "TableLayout":
        """Return the layout of one file, with the project's headers for it. Raises if one is for no column."""
        problems, mapped = Problems(), []
        for entry in own.mapped:
            if column := self._named(entry.column):
                mapped.append(entry._replace(column=column))
            else:
                names = [*map(setting_name, self.columns), "ignore"]
                remedy = f"{did_you_mean(entry.column, names)}Write our name = your header. Ours: {', '.join(names)}."
                message = f"a {self.noun} has no column {entry.column!r}"
                problems.error(SyntaxCode.UNKNOWN_KEY, message, entry.location, remedy)
        problems.stop_on_errors()
        return replace(self, own=replace(own, mapped=tuple(mapped)))

    def assign(self, headers: Sequence[str]) -> dict[int, str]:
        """Return the column that each header stands for, by position.

        The project's own headers choose first. Where two others fit one column, the better one gets it.
        """
        assigned = {
            index: entry.column
            for entry in self.own.mapped
            if (index := position_of(entry.header, headers)) is not None
        }
        taken = set(assigned.values())
        free = {
            # Folded, `term@id` would be the id, and not the Indonesian label.
            header if "@" in header and self._translation(header) else folded(header): index
            for index, header in reversed(list(enumerate(headers)))
            if index not in assigned and not self.ignores(header)
        }
        for column, names in self.columns.items():
            if column not in taken and (name := next(filter(free.__contains__, names.split()), None)):
                assigned[free.pop(name)] = column
        for index, column in self._translations(headers, sorted(free.values()), assigned.values()).items():
            if column not in assigned.values():
                assigned[index] = column
        return assigned

    def score(self, headers: Sequence[str]) -> int:
        """Return how many columns a row of headers names, or 0 if no key column is among them."""
        columns = [column.partition("@")[0] for column in self.assign(headers).values()]
        return len(columns) if any(key in columns for key in self.keys) else 0

    def ignores(self, name: str) -> bool:
        """Return whether the project ignores a header or a sheet."""
        return bool(self.own.ignored) and position_of(name, self.own.ignored) is not None

    def is_mapped(self, column: str) -> bool:
        """Return whether the project gives a column's header."""
        return any(entry.column == column for entry in self.own.mapped)

    def nearest_column(self, header: str, present: Collection[str]) -> str | None:
        """Return the absent column whose headers are spelt most like this one, or whose name starts or ends it."""
        word, taken = folded(header), {column.partition("@")[0] for column in present}
        tag = self.language_names.get(word) or (word in self.language_names.values() and word)
        if translation := self._named_translation(header) or (tag and f"{self.translated[0]}@{tag}"):
            return None if translation in present else translation
        if any(word in self.columns[column].split() for column in taken):
            return None
        absent = [column for column in self.columns if column not in taken]
        if self.signs.get(word) in absent:
            return self.signs[word]
        by_header = {name: column for column in reversed(absent) for name in self.columns[column].split()}
        if name := nearest(word, by_header, _LIKENESS):
            return by_header[name]
        signs = {folded(column): column for column in absent if len(column) >= _SHORTEST_SIGN}
        signs |= {sign: column for sign, column in self.signs.items() if column in absent}
        return next((column for sign, column in signs.items() if word.startswith(sign) or word.endswith(sign)), None)

    def _named(self, name: str) -> str | None:
        """Return the column that the project file means by a name: its own, or any header that it has."""
        exact = next((column for column in self.columns if folded(column) == folded(name)), None)
        return exact or self.assign([name]).get(0)

    def _translations(self, headers: Sequence[str], free: Sequence[int], present: Collection[str]) -> dict[int, str]:
        """Return the translated columns among the free headers, by position.

        Names of languages count only where they can rival nothing: no header has a tag, and no column gives languages.
        Beside a plain `Term`, which is English by default, `English term` is a rival too.
        """
        tagged = {index: column for index in free if (column := self._translation(headers[index]))}
        if tagged or any(column.endswith("language") for column in present):
            return tagged
        named = {index: column for index in free if (column := self._named_translation(headers[index]))}
        return {index: column for index, column in named.items() if column.removesuffix("@en") not in present}

    def _translation(self, header: str) -> str | None:
        """Return the column, such as `label@fr`, for a header that names a translated column and a language."""
        match = _IN_LANGUAGE.fullmatch(header.strip()) if self.translated else None
        if not match:
            return None
        name, language = folded(match[1] or match[3]), match[2] or match[4]
        # "Term ID" and "Term no" are far likelier to be identifiers than Indonesian and Norwegian.
        if language.lower() in ("id", "no", "nr", "by", "of") and not re.search(r"[@(\[]", header):
            return None
        return self._in_language(name, language)

    def _named_translation(self, header: str) -> str | None:
        """Return the column, such as `label@fr`, for a header such as `French label` or `Label (French)`."""
        words = _NOT_ALPHANUMERIC.sub(" ", header[:_LONGEST_TRANSLATED]).split() if self.language_names else []
        for language, name in ((words[0], words[1:]), (words[-1], words[:-1])) if len(words) > 1 else ():
            if tag := self.language_names.get(folded(language)):
                return self._in_language(folded("".join(name)), tag)
        return None

    def _in_language(self, name: str, tag: str) -> str | None:
        return next((f"{c}@{tag}" for c in self.translated if name in self.columns[c].split()), None)


def setting_name(column: str) -> str:
    """Return a column's name as a key of the project file."""
    return toml_string(column) if "@" in column else column.replace(" ", "-")
