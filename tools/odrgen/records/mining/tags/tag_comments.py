"""Writes and parses the text of a tag, such as `# @ADR-NNNN-slug: Title -- see docs/adr/NNNN-slug.md`."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote, unquote

from odrgen.base.unicode import nfkd
from odrgen.records.code.parsed_source import ParsedSource
from odrgen.records.code.source_languages import SourceLanguage, language_of
from odrgen.records.mining.markers import is_marker
from odrgen.records.mining.tags.tag_pattern import TAG
from odrgen.records.reading.identity import id_in_name, stands_for_folder
from odrgen.records.reading.record import Record

_PATH = re.compile(r".*(?:\u2014|--) see (\S+)")
_NUMBER = re.compile(r"@\w+-([0-9]{1,18})(?![0-9])")
_LONGEST_SUMMARY = 80
_LONGEST_SLUG = 60


class Tag(NamedTuple):
    """A comment in code that points to a record."""

    file: str
    line: int
    name: str
    path: str | None
    """The record's file, from the top of the repository."""

    @property
    def slug(self) -> str:
        return slug_in(self.name)

    @property
    def number(self) -> int | None:
        match = _NUMBER.match(self.name)
        return int(match[1]) if match else None


def slug_in(name: str) -> str:
    """Return a tag's name without its prefix and number: the part that survives renumbering."""
    return _NUMBER.sub("", name)


def is_workaround(record: Record) -> bool:
    return (record.type or "").lower() == "workaround" or record.register.upper() in ("WA", "WORKAROUND")


def tag_name(record: Record) -> str:
    """Return the name by which tags refer to a record, such as `@ADR-0007-use-postgres`."""
    path = record.location.path
    stem = path.parent.name if stands_for_folder(path.stem) else path.stem
    identity = id_in_name(stem)
    description = record.title if record.in_log else stem[len(identity.id) :] if identity else stem
    words = re.findall(r"[a-z0-9]+", _ascii(description).lower())
    slug = "-".join(words[1:] if is_workaround(record) and words[:1] == ["wa"] else words)[:_LONGEST_SLUG].rstrip("-")
    number = "" if record.number is None else f"{record.number:04}"
    return f"@{'WA' if is_workaround(record) else 'ADR'}-{'-'.join(filter(None, (number, slug))) or 'record'}"


def comment_for(record: Record, path: str, language: SourceLanguage, *, is_ascii: bool = False) -> str:
    """Return a record's tag as a one-line comment. Backslashes are replaced, since Java reads escapes in comments."""
    title = "".join(c if c.isprintable() else " " for c in record.title).replace("\\", "/")
    summary = " ".join((_ascii(title) if is_ascii else title).replace("*/", "* /").replace("-*-", "-").split())
    if is_marker(f"# {summary}"):  # Else mining would take the tag itself for a workaround.
        summary = re.sub(r"\b(?:HACK|WORKAROUND|KLUDGE|XXX|TODO|FIXME)\b", lambda word: word[0].lower(), summary)
        summary = summary.replace(":", ",")
    if len(summary) > _LONGEST_SUMMARY:
        summary = summary[:_LONGEST_SUMMARY].rsplit(" ", 1)[0] + "..."
    dash = "--" if is_ascii else "\u2014"
    return f"{language.comment_sign} {tag_name(record)}: {summary} {dash} see {_encoded_path(path)}"


def repointed(line: str, tag: Tag, record: Record, path: str) -> str:
    """Return a tag's line with the record's current name and path. The summary stays, as it may have been edited."""
    code, _, tail = line.partition(tag.name)
    if path_match := _PATH.match(tail):
        tail = tail[: path_match.start(1)] + _encoded_path(path) + tail[path_match.end(1) :]
    return code + tag_name(record) + tail


def _encoded_path(path: str) -> str:
    return quote(path, errors="surrogateescape")


def tags_in(file: str, text: str) -> Iterator[Tag]:
    """Yield the tags in a file. In a known language, only those in real comments count."""
    if "@ADR-" not in text and "@WA-" not in text:
        return
    language = language_of(file, text)
    source = ParsedSource(text, language) if language else None
    for number, line in enumerate(text.split("\n")):
        if (match := TAG.search(line)) and (source is None or _is_in_comment(source, number, match)):
            path = _PATH.match(match["rest"])
            yield Tag(file, number + 1, match["name"], unquote(path[1], errors="surrogateescape") if path else None)


def _is_in_comment(source: ParsedSource, line: int, tag: re.Match[str]) -> bool:
    """Return whether a tag is in a comment. Where the parse is in doubt, one that begins its line is taken to be."""
    if not source.is_sure_of(line) and not tag.string[: tag.start()].strip(" \t/*"):
        return True
    return source.is_comment_at(line, len(tag.string[: tag.start("name")].encode("utf-8", "replace")))


def _ascii(text: str) -> str:
    return nfkd(text).encode("ascii", "ignore").decode().replace("\\", "/")
