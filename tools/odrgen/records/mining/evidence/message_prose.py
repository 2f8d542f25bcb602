"""Finds the author's own sentences in a commit message, without templates, checklists, code and trailers."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from odrgen.records.mining.commits import Commit

_LONGEST_MESSAGE = 20_000
_LONGEST_REFERENCES = 300
_HIDDEN = re.compile(
    r"<!--.*?(?:-->|\Z)|^[ \t]*(```|~~~).*?(?:^[ \t]*\1|\Z)|<details>.*?(?:</details>|\Z)", re.DOTALL | re.MULTILINE
)
_NOT_PROSE = re.compile(
    r"[\w-]+-(?:by|id|to|on|with|session|url): |\(cherry picked from |See merge request |This reverts commit "
    r"|(?:[-*+] )?(?:\[[ xX]?\]|[☐☑✅])|\[[^\]]+\]: |\$ |…|Squashed commit of |commit [0-9a-f]{40}|(?:Author|Date): "
    r"|[-=_*]{3,}$|\||!\[|<img |\W*Generated (?:with|by) |Conflicts:|#\t|(?:\* )?Merged? (?:branch|remote|pull|in)\b"
    r"|\w+(?:-\w+)+: \S+$",
    re.IGNORECASE,
)
_REFERENCES = re.compile(
    r"(?:[-*+] )?(?>(?:this (?:\w+ )?(?:is )?(?:a )?)?"
    r"(?:(?:close|fixe?|resolve|ref|see|issue|part of|relate[ds](?: to)?|depends on|and)[sd]?:? *|[\w ]{1,20}: *)?"
    r"(?:[\w./-]*#\d+|<?https?://\S+|(?-i:[A-Z]+)-\d+)[.,;]?(?: +|$))+",
    re.IGNORECASE,
)
_WRAPPED_LINK = re.compile(r"(?:[a-z]+: )?<?https?://")
_HEADING = re.compile(r"#{1,6} +(.+?)[ :#]*$|\*\*([^*]{1,80}?):?\*\*:?$|(\w[\w /']{1,30})[:?]$")
_REASONS_HEADING = re.compile(r"\b(?:why|motivation|rationale|reasons?|problem|background|context)\b", re.IGNORECASE)
_PROCESS_HEADING = re.compile(
    r"\b(?:check ?list|test(?:s|ing|ed)?|screenshots?|types? of|reviewers?|checks|contribut\w+|related issues?"
    r"|conflicts|release notes?)\b",
    re.IGNORECASE,
)
_ITEM = re.compile(r"(?:[-*+]|\d{1,2}[.)]) +")
SENTENCE_END = re.compile(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!vs\.)(?<!etc\.)\s+(?=[A-Z`])")
# Git hosts list the subjects of a squashed branch as items of this form.
_STEP = re.compile(r"\* ")
_SQUASHED_BODY = re.compile(r"(?:….*\s+)?\* ")


class Sentence(NamedTuple):
    """One sentence or list item of a message."""

    text: str
    paragraph: int = 0
    """The number of its paragraph or list item."""
    is_under_why: bool = False
    """Whether it stands under a heading that asks for reasons."""
    is_step: bool = False
    """Whether it is only the subject of one commit of a squashed branch."""
    step: str = ""
    """The subject of the squashed commit whose message it is from, if any."""
    bullet: str = ""
    """The sign or number of its list item, if it is in one."""


@lru_cache(maxsize=64)
def body_sentences(commit: Commit) -> tuple[Sentence, ...]:
    """Return the sentences of a commit's body. Each is a part of the message, but for its white space."""
    return tuple(
        paragraph._replace(text=text, paragraph=number)
        for number, paragraph in enumerate(_paragraphs(commit))
        for text in SENTENCE_END.split(paragraph.text)
    )


def _paragraphs(commit: Commit) -> Iterator[Sentence]:
    """Yield each paragraph and list item whole."""
    lines: list[str] = []
    heading = step = bullet = ""
    is_squashed = bool(_SQUASHED_BODY.match(commit.body))
    for indented in (*_HIDDEN.sub("\n\n", commit.body[:_LONGEST_MESSAGE]).split("\n"), ""):
        line = indented.strip()
        item = _ITEM.match(line)
        is_code = indented.startswith(("    ", "\t")) and not (lines or bullet or item)
        is_prose = not is_code and _is_prose(line, lines[-1] if lines else None)
        title = _HEADING.match(line) if is_prose and (not lines or line.startswith("#")) else None
        is_prose = is_prose and not title and line not in commit.template_lines
        if lines and (item or not is_prose):
            if not _PROCESS_HEADING.search(heading):
                text, is_under_why = " ".join(" ".join(lines).split()), bool(_REASONS_HEADING.search(heading))
                yield Sentence(text, 0, is_under_why, is_squashed and bullet == "*" and not heading, step, bullet)
            lines = []
        heading = title[title.lastindex or 0] if title else heading
        if is_squashed and _STEP.match(indented):
            step = line[2:]
        if is_prose:
            bullet = bullet if lines else item[0].strip() if item else ""
            lines.append(line[item.end() :] if item else line)


def _is_prose(line: str, above: str | None) -> bool:
    """Return whether a line is prose. A link alone is, where it ends the sentence of the line `above`."""
    if not line or _NOT_PROSE.match(line):
        return False
    is_wrapped = above and not above.endswith((".", "!", "?", ":")) and _WRAPPED_LINK.match(line)
    return bool(is_wrapped) or len(line) > _LONGEST_REFERENCES or not _REFERENCES.fullmatch(line)
