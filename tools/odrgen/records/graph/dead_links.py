"""The integrity check of links that lead to no single record."""

import os
import re
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from odrgen.base.codes.record_codes import IntegrityCode
from odrgen.base.diagnostics import shown
from odrgen.records.graph.broken_links import FORGE_PAGE
from odrgen.records.graph.check_context import CheckContext
from odrgen.records.graph.collection import RecordCollection, read_collection
from odrgen.records.graph.integrity_report import IntegrityFinding
from odrgen.records.graph.policy import front_matter_value
from odrgen.records.graph.policy_file import as_list
from odrgen.records.graph.roots import as_root
from odrgen.records.reading.identity import id_in_name, leading_id, stands_for_folder
from odrgen.records.reading.record import Record, RecordLink
from odrgen.text.markup import stem_of

_VERBS = {
    "reference": "links to",
    "related": "is related to",
    "depends-on": "depends on",
    "superseded-by": "is superseded by",
    "amended-by": "is amended by",
}
_SUPERSESSIONS = ("supersedes", "superseded-by")
_PLAIN = ("reference", "related")
_PROSE_WORD = re.compile(r"(?<![^\s(*])(?!and\b)[A-Za-z][a-z]+[:,*]*(?![^\s)])")
_ID_PARTS = re.compile(r"(?P<prefix>(?:[A-Z]+[-_ ]?)*?)0*(?P<number>[0-9]+[A-Z]?)(?![0-9A-Z])")
_AFTER_PATH = re.compile(r"[#:*]|\s+[(-]")
_OR_PLAN_IT = "Correct the link, or list its target under `planned:` in the front matter."


def dead_links(context: CheckContext) -> Iterator[IntegrityFinding]:
    """Report each link that leads to no record, or to several.

    A link to a planned record, to a sibling root or to something outside the records is only a signal.
    """
    judge = _LinkJudge(context)
    return filter(None, (judge.finding(record, link) for record, link in context.graph.unresolved))


class _LinkJudge:
    """Says why a link does not resolve, and how much that matters."""

    def __init__(self, context: CheckContext) -> None:
        self._collection, self._policies, self._nearby = context.collection, context.policies, context.nearby
        self._index, self._tree = context.collection.index, context.collection.tree
        self._registers = {word for record in self._collection.records for word in record.register.upper().split("-")}
        self._siblings: dict[Path, RecordCollection] = {}

    def finding(self, record: Record, link: RecordLink) -> IntegrityFinding | None:
        """Return the finding for a link, or None if it rightly names a file or a page that is no record."""
        report = partial(self._finding, record, link)
        if link.path and FORGE_PAGE.match(_address(link.path, record)):
            return None
        if len(candidates := self._index.targets(link, record)) > 1:
            files = ", ".join(sorted(candidate.file for candidate in candidates))
            # Where a plain link is ambiguous only because an id is duplicated, the duplicate is the defect.
            is_defect = link.kind not in _PLAIN or len({(other.id, other.folder) for other in candidates}) > 1
            return report(f"could be any of {files}", "Write the whole id, or link to the file.", is_defect)
        is_supersession = link.kind in _SUPERSESSIONS
        if link.is_foreign:
            return report("is outside these records") if is_supersession else None
        file = self._existing_file(record, link)
        if file and (not is_supersession or self._nearby.is_in_a_root(file) or not _is_named_as_record(file)):
            return None
        if not is_supersession and _is_a_ticket(record, link):
            return None
        if _is_planned(record, link):
            return report("is planned")
        if holder := self._sibling_with(record, link, file):
            return report(f"is in {shown(holder)}")
        if file:
            return report("is outside these records", _remedy_for_outsider(file))
        if link.is_web and not self._nearby.named(link.name or ""):
            return report("is on the web, outside these records") if is_supersession else None
        if link.is_to_file:
            return self._missing_file(record, link)
        outsider = self._nearby.with_id(link.target)
        remedy = _remedy_for_outsider(outsider) if outsider else ""
        if not is_supersession and self._is_of_another_register(link):
            return report("is outside these records", remedy) if remedy or not _is_in_prose(record, link) else None
        return report("is not among the records", remedy or _OR_PLAN_IT, True)

    def _missing_file(self, record: Record, link: RecordLink) -> IntegrityFinding | None:
        """Return the finding for a link to a file that is not there.

        One that is merely out of date, since its id is still a record's, is a defect only if it states a supersession.
        A path in prose may be in another repository, or yet to be written, so it counts only if the file has moved.
        """
        path, holders = record.location.path, self._index.candidates(link.target, record)
        is_stale = bool(holders)
        is_supersession, is_plain = link.kind in _SUPERSESSIONS, link.kind in _PLAIN
        name = link.name or (link.path.name if link.path else link.target)
        hint = self._nearby.remedy(link.path or path.with_name(name), name, path)
        is_mention = link.origin == "field" and link.path is not None and not _is_named_as_record(link.path)
        if not is_supersession and link.path and _is_bare(record, link, link.path.name) and _is_in_prose(record, link):
            is_mention = is_mention or link.path.parent != record.folder
            if is_mention and not hint:
                return None
        outsider = next((other for other in self._nearby.named(name) if not self._nearby.is_in_a_root(other)), None)
        if outsider and hint and not is_plain:
            hint += f"Read its folder too, with `--root {shown(_folder_of(outsider))}`. "
        if link.path is None and not is_stale and not is_supersession and self._is_of_another_register(link):
            return self._finding(record, link, "is outside these records")
        is_outside = is_plain and link.path is not None and not self._nearby.is_in_a_root(link.path)
        is_defect = is_supersession or not (is_stale or is_outside or is_mention)
        written = _address(link.path, record) if link.path else name
        reason = "does not exist" if link.path and not self._tree.exists(link.path) else "is not among the records"
        message = f"{record.id} {_VERBS.get(link.kind, link.kind)} {written}, which {reason}"
        if holders and not hint and not is_outside:
            hint = (
                f"Its id is that of {holders[0].file}, which may be another decision. Link to the file that is meant."
            )
        remedy = hint.strip() or ("Correct the link, or remove it." if is_outside else _OR_PLAN_IT)
        return IntegrityFinding(
            IntegrityCode.DEAD_LINK, record.id, link.location, message, remedy, is_defect, link.target
        )

    @staticmethod
    def _finding(
        record: Record, link: RecordLink, reason: str, remedy: str = "", is_defect: bool = False
    ) -> IntegrityFinding:
        message = f"{record.id} {_VERBS.get(link.kind, link.kind)} {link.target}, which {reason}"
        return IntegrityFinding(
            IntegrityCode.DEAD_LINK,
            record.id,
            link.location,
            message,
            remedy,
            is_defect,
            link.target,
            is_deliberate=not is_defect,
        )

    def _existing_file(self, record: Record, link: RecordLink) -> Path | None:
        """Return the file or folder, with no record in it, that a link names.

        A field may name it from any folder above the record, and with a line, a symbol or a glob after it.
        """
        path = record.location.path
        files = [link.path] if link.path else []
        if link.kind != "reference" and (link.path or not (link.name or _is_an_id(link.target))):
            written = _address(link.path, record) if link.path else _AFTER_PATH.split(link.target)[0]
            written = written.strip("`/ ")
            files += [
                Path(os.path.normpath(folder / written)) for folder in self._nearby.folders_above(path) if written
            ]
        file = next(filter(self._tree.exists, files), None) or self._file_named_loosely(record, link)
        is_of_records = file and link.kind != "reference" and self._index.in_file(file)
        return None if is_of_records else file

    def _file_named_loosely(self, record: Record, link: RecordLink) -> Path | None:
        """Return the file that a link names from the top of the repository, or that prose names with no folder."""
        text, name = record.source.text, link.path.name if link.path else link.name
        if not name or (link.path and _address(link.path, record) != name):
            return None
        is_bare = _is_bare(record, link, name)
        for file in self._nearby.named(name):
            from_top = (f"(/{file.relative_to(top).as_posix()}" for top in self._nearby.folders_above(file))
            if (is_bare and link.path) or any(path in text for path in from_top):
                return file
        return None

    def _sibling_with(self, record: Record, link: RecordLink, file: Path | None) -> Path | None:
        """Return the sibling root that has a link's target."""
        policy = self._policies[record.root.path]
        for root in (as_root(policy.root / name) for name in policy.settings.sibling_roots):
            if root.path not in self._siblings and self._tree.exists(root.path):
                self._siblings[root.path] = read_collection([root], self._tree)
            sibling = self._siblings.get(root.path)
            if sibling and (sibling.index.targets(link, record) or (file and sibling.index.in_file(file))):
                return root.path
        return None

    def _is_of_another_register(self, link: RecordLink) -> bool:
        cited = leading_id(link.target) or leading_id(link.target.rpartition(" ")[2])
        return (
            cited is not None and cited.prefix != "" and {"ADR", *self._registers}.isdisjoint(cited.prefix.split("-"))
        )


def _address(file: Path, record: Record) -> str:
    return Path(os.path.relpath(file, record.location.path.parent)).as_posix()


def _is_bare(record: Record, link: RecordLink, name: str) -> bool:
    """Return whether a field in the body only names a file, with no hyperlink to it."""
    hyperlink = rf"(?:\]\(|\]: *|<|link:|xref:|href=.)(?:[\w.-]*/)*{re.escape(name)}"
    return link.origin == "field" and not re.search(hyperlink, record.source.text)


def _is_in_prose(record: Record, link: RecordLink) -> bool:
    """Return whether a link is in a field of the body that has words besides its ids and paths."""
    fields = (field for field in record.fields if field.line == link.location.line)
    return link.origin == "field" and any(_PROSE_WORD.search(field.value) for field in fields)


def _is_a_ticket(record: Record, link: RecordLink) -> bool:
    """Return whether a number in the front matter is written as that of an issue or a pull request: `#724`."""
    line = record.source.text.split("\n")[link.location.line - 1] if link.origin == "front-matter" else ""
    return link.target.isdigit() and bool(re.search(rf"[\"']#{link.target}\b", line))


def _is_an_id(target: str) -> bool:
    identity = leading_id(target)
    return identity is not None and identity.id == target and (identity.is_registered or not identity.prefix)


def _folder_of(record_file: Path) -> Path:
    """Return the folder that holds a record's file, or its own folder."""
    return record_file.parents[stands_for_folder(stem_of(record_file.name))]


def _is_named_as_record(file: Path) -> bool:
    stem = stem_of(file.name)
    return stem != file.name and bool(id_in_name(file.parent.name if stands_for_folder(stem) else stem))


def _remedy_for_outsider(file: Path) -> str:
    folder = shown(_folder_of(file))
    return f"There is {shown(file)}: add `--root {folder}`, or name that folder in the policy's `sibling_roots`."


def _is_planned(record: Record, link: RecordLink) -> bool:
    """Return whether a record lists the link's target under `planned` or `forward_refs`."""
    planned = [*as_list(front_matter_value(record, "planned")), *as_list(front_matter_value(record, "forward_refs"))]
    return any(_same_id(planned_id.strip("[]"), link.target) for planned_id in planned)


def _same_id(first: str, second: str) -> bool:
    """Return whether two ids are the same but for case, zero padding or an omitted prefix.

    They are compared by spelling because neither resolves to a record.
    """
    one, other = (_ID_PARTS.match(text.upper().rpartition("/")[2]) for text in (first, second))
    if not one or not other:
        return first.casefold() == second.casefold()
    prefixes = {match["prefix"].strip("-_ ") for match in (one, other)} - {""}
    return one["number"] == other["number"] and len(prefixes) < 2
