"""One Markdown file as a record."""

import posixpath
import re
from pathlib import Path

from odrgen.diagnostics import Location, Problems
from odrgen.diagnostics.codes.records import RecordCode
from odrgen.documents.source import Source
from odrgen.files.reading import read_text
from odrgen.inputs.project import InputFile
from odrgen.inputs.records.front_matter import Fields, split_front_matter
from odrgen.inputs.records.identity import Identity, is_dated, leading_id
from odrgen.inputs.records.model import Record
from odrgen.inputs.records.outline import read_outline

_AFTER_ID = re.compile(r"\s*[:.\u2013\u2014-]\s+|\s*:|\s+")


def read_record(path: Path, file: str, root: InputFile, problems: Problems) -> Record | None:
    text = read_text(path)
    if not text.strip():
        problems.warn(RecordCode.SKIPPED, "this file is empty", Location(path), "Write the record, or remove the file.")
        return None
    data, start = split_front_matter(text, path)
    fields = Fields(data, problems)
    sections, blocks = read_outline(text[start:], path, text.count("\n", 0, start) + 1, problems)
    status_text = fields.text("status")
    identity = leading_id(path.stem) or _stated_id(fields.text("id"))
    if identity is None and not (status_text or blocks or is_dated(path.stem)):
        remedy = "If it is one, start its name with an id, such as ADR-0001-, or give it a status in front matter."
        problems.warn(RecordCode.SKIPPED, "this file was not read as a record", Location(path), remedy)
        return None
    identity = identity or Identity(path.stem)
    heading = next((section.heading for section in sections if section.level == 1), "")
    status = re.search(r"[^\W\d_]+", status_text or "")
    kind = fields.text("kind")
    return Record(
        id=identity.id,
        register=identity.prefix or posixpath.basename(posixpath.dirname(f"{root.name}/{file}")),
        number=identity.number,
        file=file,
        root=root,
        location=Location(path),
        title=_without_id(fields.text("title") or heading or path.stem, identity),
        source=Source(path, "markdown", text, (), lambda _: ()),
        status=status[0].lower() if status else None,
        status_text=status_text,
        date=fields.date(),
        kind=kind and kind.lower(),
        module=fields.module(),
        links=tuple(fields.links()),
        sections=sections,
        blocks=blocks,
    )


def _stated_id(written: str | None) -> Identity | None:
    if written is None:
        return None
    return (leading_id(written) or Identity(written))._replace(id=written)


def _without_id(title: str, identity: Identity) -> str:
    """A title less the record's own id, as in `ADR-7: Title` or `7. Title`, though not `7 ways to log`."""
    leading = leading_id(title)
    if leading is None or leading.number != identity.number:
        return title
    gap = _AFTER_ID.match(title, len(leading.id))
    if gap is None or not (gap[0].strip() or leading.prefix == identity.prefix != "" or leading.id[0] == "0"):
        return title
    return title[gap.end() :] or title
