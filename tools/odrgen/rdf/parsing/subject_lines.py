"""Finds the lines on which a file in any RDF syntax describes its subjects, which the parser does not report."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from urllib.parse import unquote

from odrgen.base.diagnostics import Location
from odrgen.rdf.lexical import NAME_CHARACTER
from odrgen.rdf.terms import Term, iri_value, is_iri, is_literal, literal_parts

_SUBJECT = "|".join(
    [
        r'"@?id"\s*:\s*"([^"]*)"\s*,',
        r"(?:(?m:^)|(?<=\.\n)\s++)(?:<([^<>\s]*:/[^<>\n\"]*|urn:[^<>\n]*)>|([^\s<>\"'#@:;,]*:[^\s;,]+))(?=\s)",
    ]
)
_XML_START = r"\s*<(?:[?!]|[\w:.-]+\s)"
_XML_MARKUP = r"""(?s)<!--.*?-->|<!\[CDATA\[.*?]]>|<(?P<end>/)?(?P<tag>[^\W\d](?:[^<>"']++|"[^"<]*+"|'[^'<]*+')*+)>"""
# The name may follow an entity, as in `&ex;Name`.
_XML_SUBJECT = re.compile(r"""\b(?:about|ID)\s*=\s*["'](?:&[^;"']*;)?([^"']*)""")
_NAME_GOES_ON = re.compile(f"{NAME_CHARACTER}|-")


class _Block(NamedTuple):
    """One stretch of text about a subject. The likeliest to be its main description sorts first."""

    is_reference: bool
    """Whether it is an empty XML element that is only the value of another subject's property."""
    depth: int
    start: int
    end: int


class SubjectLines:
    """Finds where the subjects of a file are described. The text is indexed when it is first asked."""

    def __init__(self, content: bytes, path: Path, prefixes: Mapping[str, str]) -> None:
        self._content, self._path, self._prefixes = content, path, prefixes

    def locate(self, subject: Term, *within: Term | None) -> Location:
        """Return the line of a subject's description, or of the first mention of another term in any that it has.

        Each further term is sought after the one before, so a predicate and a value lead to their statement.
        """
        # A bare local name may be another namespace's, so its blocks come last.
        ranked = {(":" not in name, block) for name in self._spellings(subject) for block in self._blocks.get(name, ())}
        blocks = [block for _, block in sorted(ranked)]
        if not blocks:
            return self.mention(subject)
        offset = min(blocks, key=lambda block: block.is_reference).start
        for term in filter(None, within):
            if (at := self._find(term, blocks)) is None:
                break
            offset = at
            blocks = [block._replace(start=max(block.start, at + 1)) for block in blocks if block.end > at]
        return self._line_at(offset)

    def mention(self, term: Term) -> Location:
        """Return the line where a term is first written, or else the first line."""
        return self._line_at(self._find(term, [_Block(False, 0, 0, len(self._text))]) or 0)

    def _find(self, term: Term, blocks: Sequence[_Block]) -> int | None:
        for spelling in self._spellings(term):
            for block in blocks:
                at = self._text.find(spelling, block.start, block.end)
                while at >= 0 and self._is_part_of_a_word(spelling, at):
                    at = self._text.find(spelling, at + 1, block.end)
                if at >= 0:
                    return at
        return None

    def _is_part_of_a_word(self, spelling: str, at: int) -> bool:
        starts_inside = at > 0 and (self._text[at - 1] + spelling[:1]).isalnum()
        return starts_inside or bool(_NAME_GOES_ON.match(self._text, at + len(spelling)))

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
    def _blocks(self) -> dict[str, list[_Block]]:
        """The blocks of each subject, by its name as it is written."""
        read_blocks = _xml_blocks if re.match(_XML_START, self._text) else _flat_blocks
        blocks = defaultdict(list)
        for block, name in read_blocks(self._text):
            blocks[name].append(block)
        return blocks


def _flat_blocks(text: str) -> Iterator[tuple[_Block, str]]:
    """Yield the blocks of JSON-LD, or of Turtle and its kin, with their subjects. Each ends where the next starts."""
    subjects = ((m.start(m.lastindex), m[m.lastindex]) for m in re.finditer(_SUBJECT, text) if m.lastindex)
    for (start, name), (end, _) in pairwise([*subjects, (len(text), "")]):
        yield _Block(False, 0, start, end), name


def _xml_blocks(text: str) -> Iterator[tuple[_Block, str]]:
    """Yield the elements of RDF/XML that name a subject, with its name."""
    open_elements: list[re.Match[str] | None] = []
    for markup in re.finditer(_XML_MARKUP, text):
        if not markup["tag"]:
            continue
        is_empty = markup["tag"].endswith("/")
        if not markup["end"]:
            open_elements.append(_XML_SUBJECT.search(text, *markup.span()))
        if (markup["end"] or is_empty) and open_elements and (subject := open_elements.pop()):
            depth = len(open_elements)
            yield _Block(is_empty and depth > 1, depth, subject.start(1), markup.end()), subject[1]
