"""Chooses the definitions at which to tag a record, and plans the edit that inserts the tags."""

import bisect
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from odrgen.base.codes.record_codes import TagCode
from odrgen.base.diagnostics import Location, Problems, failure
from odrgen.records.code.code_definitions import definitions_in
from odrgen.records.code.governed_files import in_force
from odrgen.records.code.parsed_source import ParsedSource
from odrgen.records.code.source_languages import SourceLanguage, language_of
from odrgen.records.edits.draft import FileDraft, plan_of
from odrgen.records.edits.plan import Plan
from odrgen.records.graph.decision_graph import DecisionGraph
from odrgen.records.mining.tags.codebase import Codebase
from odrgen.records.mining.tags.syntax_checks import is_broken_by
from odrgen.records.mining.tags.tag_checks import find_tags, record_of, successors_of
from odrgen.records.mining.tags.tag_comments import Tag, comment_for, is_workaround, repointed
from odrgen.records.mining.tags.tag_positions import FileLayout, has_generated_header, is_taggable_path
from odrgen.records.mining.tags.traces import Traces
from odrgen.records.mining.workarounds import find_signs
from odrgen.records.reading.record import Record

MOST_TAGS = 3

_CODING = re.compile(r"#.*coding\s*[:=]\s*([\w.-]*)", re.IGNORECASE)
_WORDS = re.compile(r"[A-Z]?[a-z]{3,}|[A-Z]{3,}(?![a-z])")
_SHORTEST_DISTINCTIVE_LINE = 8
_BY_HAND = "Add the comment by hand, if it belongs here."


class TagSite(NamedTuple):
    """A line of code that a tag could describe."""

    file: str
    line: int
    """Its line, counting from 0."""
    language: SourceLanguage


def plan_tags(codebase: Codebase, reference: str) -> Plan:
    """Return the plan that tags a record's code. If it has tags already, only their outdated paths are corrected."""
    record = _find(codebase, reference)
    path = _taggable_path(codebase, record)
    if tags := [tag for tag in find_tags(codebase) if record_of(codebase, tag) is record]:
        return _repointing_plan(codebase, [tag for tag in tags if tag.path not in (None, path)], record, path)
    traces, problems = Traces(codebase, record), Problems()
    drafts: dict[str, FileDraft] = {}
    chosen: list[TagSite] = []
    for site in _sites(codebase, record, traces, problems):
        lines = [other.line for other in (*chosen, site) if other.file == site.file]
        draft = FileDraft(codebase.code_tree.top / site.file)
        source = ParsedSource(draft.text, site.language)
        comment = comment_for(record, path, site.language, is_ascii=not _is_unicode(draft))
        _insert(draft, FileLayout(source), lines, comment)
        if is_broken_by(site.file, source, draft.text):
            message = "a tag here would break the file, so none is written"
            problems.warn(TagCode.WOULD_BREAK, message, Location(draft.path, site.line + 1), _BY_HAND)
            continue
        drafts[site.file] = draft
        chosen.append(site)
        if len(chosen) == (1 if is_workaround(record) else MOST_TAGS):
            break
    if not chosen and not list(problems):
        _warn_of_no_site(record, traces, problems)
    return replace(plan_of((drafts[file] for file in sorted(drafts)), record.id), diagnostics=tuple(problems))


def _repointing_plan(codebase: Codebase, tags: list[Tag], record: Record, path: str) -> Plan:
    """Return the plan that points existing tags to a record's current name and path."""
    drafts = {tag.file: FileDraft(codebase.code_tree.top / tag.file) for tag in tags}
    for tag in tags:
        draft = drafts[tag.file]
        start, line = draft.offset(tag.line), draft.lines[tag.line - 1]
        draft.splice(start, start + len(line), repointed(line, tag, record, path))
    return plan_of(drafts.values(), record.id)


def _find(codebase: Codebase, reference: str) -> Record:
    """Return the record that a reference names. It may also be a path from the top of the repository."""
    at_path = [record for record in codebase.collection.records if codebase.file_of(record) == reference]
    return at_path[0] if len(at_path) == 1 else codebase.collection.find(reference)


def _taggable_path(codebase: Codebase, record: Record) -> str:
    """Return the path of a record's file, or raise if the record is retired or outside the repository."""
    is_superseded = successors_of(DecisionGraph(codebase.collection), record)
    if is_superseded or not in_force([record]):
        message = f"{record.id} is {'superseded' if is_superseded else record.status}"
        raise failure(TagCode.RETIRED, message, record.location, "Tag a record that is in force.")
    if not (path := codebase.file_of(record)):
        message = f"{record.id} is not in the repository that holds the code"
        raise failure(TagCode.OUTSIDE, message, record.location, "Keep the record there, or correct --repo.")
    return path


def _warn_of_no_site(record: Record, traces: Traces, problems: Problems) -> None:
    """Add a warning that says why a record has no place for a tag."""
    if is_workaround(record) and traces.signs():
        message = f"the marker of {record.id} is gone, or is in no file that may be tagged"
        problems.warn(TagCode.NO_SITE, message, record.location, "`odrgen adr check-workarounds` shows where it is.")
    elif traces.files():
        message = f"no file of {record.id} both may be tagged and has a public entry point"
        remedy = "Tests, data, configuration, migrations and generated files are never tagged."
        problems.warn(TagCode.NO_SITE, message, record.location, remedy)
    else:
        message = f"there is nothing to go on: {record.id} leads to no file that exists"
        problems.warn(TagCode.NO_FILES, message, record.location, "Give it code_paths, files or commits.")


def _sites(codebase: Codebase, record: Record, traces: Traces, problems: Problems) -> Iterator[TagSite]:
    """Yield the sites for a record's tags, best first: a workaround's markers, or else public definitions."""
    if is_workaround(record) and (sightings := find_signs(codebase, traces)):
        for _, name, line in sorted(sightings, key=lambda sighting: sighting.line is None):
            for file, source in _taggable(codebase, [name] if name else []):
                site_line = line - 1 if line else next((definition.line for definition in definitions_in(source)), 0)
                if source.is_sure_of(site_line):
                    yield TagSite(file, site_line, source.language)
                else:
                    _warn_of_doubt(codebase, file, source, problems)
        return
    ranked = []
    for file, source in _taggable(codebase, traces.files()):
        if source.doubtful_from is not None:
            _warn_of_doubt(codebase, file, source, problems)
        entry_points = sorted(
            entry for entry in _entry_points(file, source, record, traces) if source.is_sure_of(entry[1])
        )
        ranked += [
            (position, rank, TagSite(file, line, source.language)) for position, (rank, line) in enumerate(entry_points)
        ]
    ranked.sort()  # Each file's best comes before any file's second best.
    touched = [entry for entry in ranked if entry[1][0] < 0]
    yield from (site for _, _, site in touched or ranked)


def _taggable(codebase: Codebase, files: list[str]) -> Iterator[tuple[str, ParsedSource]]:
    """Yield the name and parse of each of the files that may be tagged."""
    for file, text in codebase.texts(files):
        if (language := language_of(file, text)) and is_taggable_path(file):
            source = ParsedSource(text, language)
            if not has_generated_header(source):
                yield file, source


def _warn_of_doubt(codebase: Codebase, file: str, source: ParsedSource, problems: Problems) -> None:
    """Add a warning that some or all of a file is passed over, since its parse cannot be trusted."""
    if source.exceeded_limit:
        message = f"the file is {source.exceeded_limit}, so it is not parsed and gets no tag"
    else:
        message = "the grammar cannot tell code from text after this line, so no tag goes below it"
    location = Location(codebase.code_tree.top / file, (source.doubtful_from or 0) + 1)
    problems.warn(TagCode.UNPARSED, message, location, _BY_HAND)


def _entry_points(
    file: str, source: ParsedSource, record: Record, traces: Traces
) -> Iterator[tuple[tuple[int, ...], int]]:
    """Yield the rank and line of each public definition in a file.

    A lower rank is better. The rank goes by whether the record's commits added or changed the definition, then by the
    words that it shares with the title, then by the number of its changed lines.
    """
    changes = [change for change in traces.changes if traces.current(change.path) == file]
    added = {line.strip() for change in changes for _, line in change.added_lines()}
    lines, file_definitions = source.text.split("\n"), list(definitions_in(source))
    starts = [definition.line for definition in file_definitions]
    changed = Counter(
        bisect.bisect(starts, number) - 1
        for number, line in enumerate(lines)
        if len(line.strip()) >= _SHORTEST_DISTINCTIVE_LINE and line.strip() in added
    )
    title = _words(record.title)
    for index, definition in enumerate(file_definitions):
        if definition.is_public:
            touch = 2 if lines[definition.line].strip() in added else min(changed[index], 1)
            yield (-touch, -len(title & _words(f"{definition.name} {file}")), -changed[index]), definition.line


def _words(text: str) -> set[str]:
    return {word.lower() for word in _WORDS.findall(text)}


def _insert(draft: FileDraft, layout: FileLayout, lines: list[int], comment: str) -> None:
    """Insert a tag into a draft for each of the lines."""
    for position in sorted({layout.place(line) for line in lines}, reverse=True):
        # In the first two lines, Python and Ruby would take such a comment to name the file's encoding.
        before = [""] * (2 - position) if _CODING.match(comment) else []
        after = [""] if layout.opens_go_documentation(position) else []
        draft.insert_after(position, [*before, layout.indentation(position) + comment, *after])


def _is_unicode(draft: FileDraft) -> bool:
    """Return whether a file's encoding, both declared and actual, can hold any character."""
    declared = _CODING.search("\n".join(draft.lines[:2]))
    if declared and not declared[1].lower().startswith("utf"):
        return False
    content = draft.before or b""
    return content.startswith((b"\xff\xfe", b"\xfe\xff")) or content.decode("utf-8", "ignore").encode() == content
