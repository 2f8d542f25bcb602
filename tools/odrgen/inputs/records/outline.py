"""The sections and `odr` blocks of Markdown, found by tokens so that examples and comments yield none."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

from odrgen.diagnostics import Location, Problems
from odrgen.diagnostics.codes.records import RecordCode
from odrgen.inputs.records.model import OdrBlock, Section

NESTING_LIMIT = 64
_LANGUAGES = ("toml", "turtle")


@cache
def _parser(*, inline: bool) -> MarkdownIt:
    # Past maxNesting the parser drops content in silence, so it is set beyond the limit that is reported.
    parser = MarkdownIt("commonmark", {"maxNesting": NESTING_LIMIT + 4})
    return parser if inline else parser.disable(["inline", "text_join"])


def read_outline(
    text: str, path: Path, first_line: int, problems: Problems
) -> tuple[tuple[Section, ...], tuple[OdrBlock, ...]]:
    tokens = _parser(inline=False).parse(text)
    sections = tuple(_sections(tokens, text.split("\n"), path, first_line))
    blocks = []
    for token in tokens:
        if token.map is None or (token.type != "fence" and token.level <= NESTING_LIMIT):
            continue
        place = Location(path, first_line + token.map[0])
        if token.level > NESTING_LIMIT:
            message = f"lists or quotations are nested more than {NESTING_LIMIT} levels deep"
            problems.error(RecordCode.TOO_DEEP, message, place, "Flatten them.")
            break
        words = token.info.split()
        if "odr" not in map(str.lower, words[:2]):
            continue
        if words[0].lower() in _LANGUAGES:
            above = next((section.anchor for section in sections[::-1] if section.location.line < place.line), None)
            blocks.append(OdrBlock(words[0].lower(), tuple(words[2:]), token.content, place, above))
        else:
            message = f"a block opened with {token.info.strip()!r} declares nothing"
            problems.error(RecordCode.BLOCK, message, place, "Open it with ```toml odr, or remove the word odr.")
    return sections, tuple(blocks)


def _sections(tokens: Sequence[Token], lines: list[str], path: Path, first_line: int) -> Iterator[Section]:
    headings = [
        (token.map, int(token.tag[1]), _plain(tokens[index + 1].content))
        for index, token in enumerate(tokens)
        if token.type == "heading_open" and token.map
    ]
    ends = [span[0] for span, _, _ in headings[1:]] + [len(lines)]
    repeats: dict[str, int] = {}
    for (span, level, heading), end in zip(headings, ends, strict=False):
        text = "\n".join(lines[span[1] : end]).lstrip("\n").rstrip()
        yield Section(heading, level, _anchor(heading, repeats), text, Location(path, first_line + span[0]))


def _plain(markdown: str) -> str:
    if markdown.replace(" ", "").isalnum():
        return markdown
    parts = _parser(inline=True).parseInline(markdown)[0].children or []
    kept = (part for part in parts if part.type not in ("html_inline", "image"))
    return "".join(" " if part.type.endswith("break") else part.content for part in kept).strip()


def _anchor(heading: str, repeats: dict[str, int]) -> str:
    kept = (sign for sign in heading.lower() if sign in " -_" or unicodedata.category(sign)[0] in "LMN")
    anchor = slug = "".join(kept).replace(" ", "-")
    while anchor in repeats:
        repeats[slug] += 1
        anchor = f"{slug}-{repeats[slug]}"
    repeats[anchor] = 0
    return anchor
