"""Suggests invariants for a record, from the definitions in the files that it governs."""

import glob
import itertools
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from odrgen.base.codes.record_codes import OversightCode
from odrgen.base.diagnostics import failure
from odrgen.base.globs import first_match
from odrgen.records.code.code_definitions import definitions, may_define
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.contents import WorkingTree
from odrgen.records.code.governed_files import code_paths_location, governed_globs
from odrgen.records.code.invariants import CLOSING, GREP, OPENING, read_invariants
from odrgen.records.edits import field_positions
from odrgen.records.edits.draft import plan_of
from odrgen.records.edits.new_record_text import plain_title
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import Revision
from odrgen.records.edits.styles import heading_like
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.reading.record import Record

_MOST_CANDIDATES = 50
_HEADING = "Invariants"


@dataclass(frozen=True, slots=True)
class Scaffold:
    """The invariants suggested for a record. `omitted` counts those beyond the limit."""

    record: Record
    requirements: tuple[dict[str, object], ...]
    omitted: int

    @property
    def block(self) -> str:
        """The block of requirements to paste into the record, or an empty string if there are no suggestions."""
        text = yaml.safe_dump({"requirements": list(self.requirements)}, sort_keys=False, allow_unicode=True, width=999)
        return f"{OPENING}\n```yaml\n{text}```\n{CLOSING}\n" if self.requirements else ""

    def plan(self) -> Plan:
        """Return the plan that adds the block at the end of the record, under a heading if it is the first."""
        if not self.requirements:
            return Plan()
        revision, body = Revision(self.record), field_positions.body_of(self.record)
        source, had = self.record.source, [invariant.id for invariant in read_invariants([self.record])]
        lines = _in_markup(self.block, source.markup)
        if not had:
            models = [part.heading for part in body.parts if part.heading and part is not body.title_part]
            heading = (
                heading_like(source, models[0].line, _HEADING) if models else plain_title(_HEADING, source.markup, 2)
            )
            lines = [*heading, "", *lines]
        edit = field_positions.paragraph_after(revision, self.record.end_line, *lines)
        wanted = had + [requirement["id"] for requirement in self.requirements]

        def has_them(record: Record) -> bool:
            return [invariant.id for invariant in read_invariants([record])] == wanted

        if source.markup == "html" or not revision.attempt([edit], has_them, ()):
            raise revision.refusal("add invariants")
        return plan_of([revision.draft])

    def as_json(self) -> dict[str, object]:
        return {
            "record": self.record.id,
            "requirements": list(self.requirements),
            "omitted": self.omitted,
            "block": self.block,
        }


def scaffold_invariants(collection: RecordCollection, reference: str, *, code_tree: CodeTree | None = None) -> Scaffold:
    """Suggest an invariant that keeps each definition in a record's files, unless the record has it already."""
    record, tree = collection.find(reference), WorkingTree(code_tree or CodeTree.of(collection))
    globs, existing = governed_globs(record), read_invariants([record])
    if not (files := [file for file in tree.files if first_match(globs, file)]):
        message = f"the code_paths of {record.id} match no file" if globs else f"{record.id} has no code_paths"
        remedy = "List globs from the repository's top under code_paths in its front matter."
        remedy += "" if globs else " `odrgen adr suggest-code-paths` finds some in the history."
        raise failure(OversightCode.CODE_PATHS, message, code_paths_location(record), remedy)
    taken = {invariant.id for invariant in existing}
    known = {(invariant.paths, invariant.pattern.pattern) for invariant in existing if invariant.pattern}
    requirements: list[dict[str, object]] = []
    for file, words, name in _declared(tree, files):
        path, pattern = glob.escape(file), r"\b" + r"\s+".join([*words, name]) + r"\b"
        if ((path,), pattern) in known:
            continue
        known.add(((path,), pattern))
        ids = itertools.chain([f"keeps-{name}"], (f"keeps-{name}-{number}" for number in itertools.count(2)))
        taken.add(free_id := next(candidate for candidate in ids if candidate not in taken))
        check = {"type": GREP, "pattern": pattern, "paths": [path], "expect": "present"}
        requirements.append({"id": free_id, "description": f"{file} declares {name}", "verification": check})
    return Scaffold(record, tuple(requirements[:_MOST_CANDIDATES]), max(0, len(requirements) - _MOST_CANDIDATES))


def _in_markup(block: str, markup: str) -> list[str]:
    """Return the lines of a block. Outside Markdown its markers would show as text, so it goes in a comment."""
    if markup == "rst":
        return ["..", *textwrap.indent(block, "   ").splitlines()]
    return ["////", *block.splitlines(), "////"] if markup == "asciidoc" else block.splitlines()


def _declared(tree: WorkingTree, files: list[str]) -> Iterator[tuple[str, tuple[str, ...], str]]:
    """Yield the file, keywords and name of each definition that has keywords."""
    usable = [file for file in files if may_define(file) and file.isprintable() and "\\" not in file]
    for file, text in tree.texts(usable):
        if isinstance(text, str):
            yield from (
                (file, definition.words, definition.name) for definition in definitions(file, text) if definition.words
            )
