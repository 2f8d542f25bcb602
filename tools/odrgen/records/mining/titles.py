"""Chooses the title that states a decision, from the headlines of its commits or else from its diff."""

import re
from collections.abc import Sequence

from odrgen.records.mining.evidence.dependencies import is_auxiliary
from odrgen.records.mining.evidence.messages import choice_in
from odrgen.records.mining.file_kinds import FileKind
from odrgen.records.mining.headlines import distinctive_words, is_upkeep, routine_named, trimmed
from odrgen.records.mining.history_text import cut_at_word, one_line
from odrgen.records.mining.work import Work
from odrgen.records.reading.field_names import is_placeholder
from odrgen.records.reading.identity import split_title

_LONGEST_TITLE = 100
_NO_TITLE = re.compile(
    r"Merge (?:branch|pull|remote|tag|commit|\S+ into \S+$)|fixup!|squash!|Revert |Create \S+\.\w+$"
    r"|(?i:.*\b(?:typos?|wip)\b|(?:fix|resolv)\w* (?:merge ?|conflicts?)+$|(?:initial|first) (?:pass|draft|try)$)"
)
_ADOPTS = re.compile(r"^(?:add|use|adopt|introduce|replace|switch)|\b(?:install|set ?up)", re.IGNORECASE)
_SENTENCE_END = re.compile(r"(?<=\w\w)\. (?=[A-Z])")
_OF_DOCS = re.compile(r"docs?\b", re.IGNORECASE)
_OWNER = re.compile(r"[A-Z][a-z]+/(?:\d+ )?(?=[a-z]+ [a-z\d ]+$)")
_BRANCH_NAME = re.compile(r"(?:[\w-]+/)+([\w-]+)|([a-z0-9]+(?:[-_][a-z0-9]+){2,})")


def title_of(work: Work, marked_files: Sequence[str] = ()) -> str:
    """Return the headline that says most about a chunk, or else a description of its diff.

    `marked_files` hold the markers of a workaround, if the chunk is one.
    """
    informative = list(filter(_is_informative, map(_as_title, work.headlines)))
    if len(informative) == 1 and work.first.style == "merge":
        informative = [_founding_subject(work, informative[0]) or informative[0]]
    if len(informative) != 1:
        topic = distinctive_words(" ".join(_structural_names(work)))
        # Where a pull request's title says nothing, one of its commits may name what came or went.
        subjects = (_as_title(commit.subject) for commit in work.commits)
        informative = informative or [
            line for line in subjects if _is_informative(line) and topic & distinctive_words(line)
        ]
        branch = distinctive_words(work.first.branch)
        of_docs = {_as_title(headline) for headline in work.headlines if _OF_DOCS.match(headline)}
        informative.sort(
            key=lambda line: (
                not choice_in(line),
                is_upkeep(line) or line.lower().startswith("update") or line in of_docs,
                -min(2, len(branch & distinctive_words(line))),
                -min(2, len(topic & distinctive_words(line))),
            )
        )
    title = informative[0] if informative else _from_diff(work, marked_files)
    title = _SENTENCE_END.split(title)[0] if len(title) > _LONGEST_TITLE else title
    first = title.partition(" ")[0]
    return cut_at_word(title[0].upper() + title[1:] if first.isalpha() and first.islower() else title, _LONGEST_TITLE)


def _founding_subject(work: Work, title: str) -> str | None:
    """Return the first subject of a branch, if that adopts a dependency and the title names only the feature.

    "Users can sign in" says what the work was for, and "Set up Auth0" what was decided.
    """
    words = distinctive_words(" ".join(name for name, _ in work.restructuring.adopted if not is_auxiliary(name)))
    subject = _as_title(work.commits[0].subject)
    is_named = choice_in(title) or words & distinctive_words(title)
    adopts = _ADOPTS.search(subject) and words & distinctive_words(subject) and _is_informative(subject)
    return subject if adopts and not is_named else None


def _as_title(headline: str) -> str:
    """Return a headline without its trimmings, or a label that a reader of records would take for an id."""
    title = trimmed(split_title(trimmed(one_line(headline[: 3 * _LONGEST_TITLE])))[1])
    # A host that is given no title makes "Kim/queue the mail" of the branch `kim/queue-the-mail`.
    if (owner := _OWNER.match(title)) and distinctive_words(owner[0]) and "#" in headline:
        return title[owner.end() :]
    branch = _BRANCH_NAME.fullmatch(title)
    return trimmed(re.sub("[-_]", " ", branch[1] or branch[2])) if branch else title


def _is_informative(headline: str) -> bool:
    """Return whether a headline has a distinctive word, and would not be read as an id or a placeholder."""
    if not distinctive_words(headline) or (len(re.findall(r"[^\W_]+", headline)) < 2 and headline.isascii()):
        return False
    is_id = split_title(headline)[1] != headline
    return not (is_id or is_placeholder(headline) or _NO_TITLE.match(headline) or routine_named(headline))


def _structural_names(work: Work) -> list[str]:
    """Return the names of the dependencies, modules and files that some work added or removed."""
    structure = [name.rpartition("/")[2] for name in (*work.restructuring.came, *work.restructuring.went)]
    files = [change.path for change in work.net_changes if change.status in ("added", "deleted")]
    return [*structure, *(path.rpartition("/")[2] for path in files)][:20]


def _from_diff(work: Work, marked_files: Sequence[str]) -> str:
    """Return a title that describes a workaround, or the changes to dependencies, modules or files."""
    if marked_files:
        return f"Work around a problem in {_abridged(marked_files)}"
    restructuring = work.restructuring
    old, new = (sorted(dict(pairs), key=is_auxiliary) for pairs in (restructuring.dropped, restructuring.adopted))
    if old and new:
        return f"Drop {_abridged(old)}, and adopt {_abridged(new)}"
    if old or new:
        return f"Adopt {_abridged(new)}" if new else f"Drop {_abridged(old)}"
    if modules := restructuring.new_modules or restructuring.gone_modules:
        return f"{'Introduce' if restructuring.new_modules else 'Remove'} the module {_abridged(modules)}"
    changes = [
        change
        for change in work.net_changes
        if not change.kind & (FileKind.TEST | FileKind.DOCS | FileKind.LOCK | FileKind.GENERATED)
    ]
    changes = sorted(changes or work.net_changes, key=lambda change: not change.kind)
    verbs = {"added": "add", "deleted": "remove", "renamed": "move", "modified": "change"}
    by_verb = {
        verb: [change.old_path or change.path for change in changes if change.status == status]
        for status, verb in verbs.items()
    }
    phrases = [f"{verb} {_abridged(paths)}" for verb, paths in by_verb.items() if paths]
    return "; ".join(phrases[: 2 if by_verb["add"] and by_verb["remove"] else 1]) or "Change nothing lasting"


def _abridged(names: Sequence[str]) -> str:
    """Return one or two names, or the first and a count of the others."""
    first, *others = dict.fromkeys(map(one_line, names))
    return f"{first} and {len(others)} more" if len(others) > 1 else " and ".join([first, *others])
