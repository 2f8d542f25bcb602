"""Finding positions in RDF text for messages, since the parser reports none for what it accepts."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from odrgen.base.diagnostics import Location
from odrgen.rdf.lexical import NAME_CHARACTER, TURTLE_OPAQUE
from odrgen.rdf.terms import Term, iri_value, is_iri, is_literal, literal_parts

_LINE_START = "^"
_STATEMENT_START = r"(?:\A|\.[ \t]*\r?\n)\s*"
_WITHIN_LINE = rf"^(?![ \t]*(?:#|@prefix|PREFIX))[^\n]*?(?<!{NAME_CHARACTER})(?<![:.-])"
_SUBJECT = "|".join(
    [
        r"""\b(?:about|ID)\s*=\s*["']([^"']*)""",
        r'"@?id"\s*:\s*"([^"]*)"\s*,',
        r"(?:(?m:^)|(?<=\.\n)\s++)(?:<([^<>\s]*:/[^<>\n\"]*|urn:[^<>\n]*)>|([^\s<>\"'#@:;,]*:[^\s;,]+))(?=\s)",
    ]
)
_OPAQUE_OR_RDF_12 = TURTLE_OPAQUE + r"|(?P<rdf_12><<|\{\||~|@[A-Za-z0-9-]+--(?:ltr|rtl))"


class SubjectLines:
    """Finds where the subjects of a file in any RDF syntax are described. It is indexed when it is first asked."""

    def __init__(self, content: bytes, path: Path, prefixes: Mapping[str, str]) -> None:
        self._content, self._path, self._prefixes = content, path, prefixes

    def locate(self, subject: Term, within: Term | None = None) -> Location:
        """Return the line of a subject's description, or of the first mention of another term in that."""
        start = next((self._starts[name] for name in self._spellings(subject) if name in self._starts), None)
        if start is None:
            return self.mention(subject)
        end = self._sorted_starts[bisect_right(self._sorted_starts, start)]
        return self._line_at((within and self._find(within, start, end)) or start)

    def mention(self, term: Term) -> Location:
        """Return the line where a term is first written, or else the first line."""
        return self._line_at(self._find(term, 0, len(self._text)) or 0)

    def _find(self, term: Term, start: int, end: int) -> int | None:
        for spelling in self._spellings(term):
            at = self._text.find(spelling, start, end)
            while at >= 0 and re.match(f"{NAME_CHARACTER}|-", self._text[at + len(spelling) : at + len(spelling) + 1]):
                at = self._text.find(spelling, at + 1, end)
            if at >= 0:
                return at
        return None

    def _spellings(self, term: Term) -> list[str]:
        """Return the ways in which a file may write a term, the most exact first."""
        if not is_iri(term):
            return literal_parts(term).text.splitlines()[:1] if is_literal(term) else []
        value = iri_value(term)
        prefixed = [
            f"{name}:{value[len(space) :]}" for name, space in self._prefixes.items() if value.startswith(space)
        ]
        local = re.split("[/#]", value)[-1]
        return [value, unquote(value), *prefixed, *([f"#{local}", local] if local else [])]

    def _line_at(self, offset: int) -> Location:
        return Location(self._path, bisect_right(self._line_ends, offset - 1) + 1)

    @cached_property
    def _text(self) -> str:
        # Only RDF/XML can be in another encoding, and then its ASCII still shows the lines.
        return self._content.decode("utf-8-sig", "replace").replace("\0", "")

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.start() for match in re.finditer("\n", self._text)]

    @cached_property
    def _starts(self) -> dict[str, int]:
        """The offset of each subject, as it is written. In RDF/XML that may be after an entity, as `&ex;Name`."""
        starts: dict[str, int] = {}
        for match in re.finditer(_SUBJECT, self._text):
            if match.lastindex:
                starts.setdefault(re.sub(r"\A&[^;]*;", "", match[match.lastindex]), match.start(match.lastindex))
        return starts

    @cached_property
    def _sorted_starts(self) -> list[int]:
        return [*sorted(self._starts.values()), len(self._text)]


def line_of(text: str, term: Term, prefixes: Mapping[str, str]) -> int:
    """Return the line where a subject's block starts, or else where the term is first mentioned, or else 1."""
    spellings = [term]
    if term[0] == "<":
        value = term[1:-1]
        spellings += [f"{name}:{value[len(space) :]}" for name, space in prefixes.items() if value.startswith(space)]
    name = f"(?:{'|'.join(map(re.escape, spellings))})" + rf"(?!\.*(?:{NAME_CHARACTER}|[:%\\-]))"
    for before in (_LINE_START, _STATEMENT_START, _WITHIN_LINE):
        if occurrence := re.search(before + name, text, re.MULTILINE):
            return text.count("\n", 0, occurrence.end()) + 1
    return 1


def mention(text: str, path: Path, *spellings: str) -> Location:
    """Return the location of the first of the spellings that occurs in the text, or else the text's start."""
    start = next((at for spelling in spellings if spelling and (at := text.find(spelling)) >= 0), 0)
    return _location(text, path, start)


def first_rdf_12_syntax(text: str, path: Path) -> Location:
    """Return the location of the first triple term, reifier, annotation or text direction in Turtle."""
    start = next((token.start() for token in re.finditer(_OPAQUE_OR_RDF_12, text) if token["rdf_12"]), 0)
    return _location(text, path, start)


def _location(text: str, path: Path, offset: int) -> Location:
    return Location(path, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))
