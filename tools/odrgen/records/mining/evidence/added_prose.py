"""Finds the prose that a change added to a file: entries of a change log, paragraphs of a document, and comments."""

import re
from collections.abc import Iterator

from odrgen.records.mining.changes import FileEdit
from odrgen.records.mining.evidence.message_prose import Sentence
from odrgen.records.mining.evidence.messages import gives_reason
from odrgen.records.mining.file_kinds import FileKind

COMMENT_MARK = r'(?:#+ |//[/!]? |/?\*+ |-- |;; |""") *'
"""The pattern of what starts a line of comment, in the usual languages."""

_LONGEST_PASSAGE = 1100
_LINES_IN_HEAD = 20
_ENTRY = re.compile(r"\s*[-*] +")
_REFERENCE = re.compile(r" ?\(?(?:\[\\?#?[\w-]*\d\]\([^\s)]*\)|#\d+(?=(?:[ ,.)]|#\d+)*$))[,)]*")
_LINK = re.compile(r"\[([^\]]*)\]\([^\s)]*\)")
_DOCUMENT = re.compile(r"\.(?:md|markdown|mdx|rst|adoc|asciidoc)$", re.IGNORECASE)
_DOCUMENT_LINE = re.compile(r"(?!\d+[.)] )([\w`\[(\"].*)")
_COMMENT_LINE = re.compile(rf'\s*{COMMENT_MARK}([\w`\[("].*)')
_WHOLE_SENTENCES = re.compile(r"(?=[A-Z`])(?:\S+ ){9}.*[.!](?= |$)")
_NOT_ABOUT_THE_WORK = re.compile(
    r"^see |copyright|licen[cs]e|do not edit|\b(?:todo|fixme)\b|\{@|<\w+[ >]", re.IGNORECASE
)


def changelog_entries(change: FileEdit) -> Iterator[str]:
    """Yield each list item that a change added, whole, and without its references and the addresses of its links."""
    items: list[list[str]] = []
    following = None
    for number, line in change.added_lines():
        if bullet := _ENTRY.match(line):
            items.append([line[bullet.end() :]])
        elif number == following and line.startswith(" ") and line.strip():
            items[-1].append(line.strip())
        else:
            continue
        following = number + 1
    for item in items:
        yield _LINK.sub(r"\1", _REFERENCE.sub("", " ".join(item)[:_LONGEST_PASSAGE])).strip(" :")


def added_paragraphs(change: FileEdit) -> Iterator[str]:
    """Yield the paragraphs of ten or more words that a change added to a document, or in comments to a new file.

    A comment counts if it heads the file or gives a reason. The others describe single definitions.
    """
    is_document = change.kind is FileKind.DOCS and _DOCUMENT.search(change.path)
    if is_document or (change.status == "added" and change.kind & (FileKind.SOURCE | FileKind.INFRASTRUCTURE)):
        for line, block in _blocks(change, _DOCUMENT_LINE if is_document else _COMMENT_LINE).items():
            text = _LINK.sub(r"\1", " ".join(" ".join(block)[:_LONGEST_PASSAGE].split()))
            whole = None if _NOT_ABOUT_THE_WORK.search(text) else _WHOLE_SENTENCES.match(text)
            if whole and (is_document or line <= _LINES_IN_HEAD or gives_reason(Sentence(whole[0]))):
                yield whole[0]


def _blocks(change: FileEdit, prose: re.Pattern[str]) -> dict[int, list[str]]:
    """Return each run of added lines that are prose, outside fenced code, by the number of its first line."""
    blocks: dict[int, list[str]] = {}
    first, is_fenced = 0, False
    for number, line in change.added_lines():
        is_fenced ^= line.startswith("```")
        if not is_fenced and not line.startswith("```") and (match := prose.fullmatch(line[:_LONGEST_PASSAGE])):
            first = first if number == first + len(blocks.get(first, ())) else number
            blocks.setdefault(first, []).append(match[1].removesuffix("*/").removesuffix('"""'))
    return blocks
