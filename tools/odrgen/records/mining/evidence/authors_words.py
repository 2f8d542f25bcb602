"""Chooses the words to quote for a candidate: those that give reasons, and those that describe the work."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby, takewhile
from typing import NamedTuple

from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.commits import Commit
from odrgen.records.mining.evidence.added_prose import added_paragraphs, changelog_entries
from odrgen.records.mining.evidence.message_prose import SENTENCE_END, Sentence, body_sentences
from odrgen.records.mining.evidence.messages import gives_reason
from odrgen.records.mining.file_kinds import FileKind, is_changelog
from odrgen.records.mining.headlines import distinctive_words, is_upkeep, trimmed

_MOST_QUOTATIONS = 5
_MOST_COMMITS = 4
_LONGEST_PASSAGE = 550
_FEWEST_WORDS = 4
_MOST_FILES = 2
_MOST_WITH_ITEMS = 3
_MOST_PARAGRAPHS = 8
_STEP_TAKEN = re.compile(
    r"\W*(?:add|chang|cop[iy]|creat|delet|drop|export|extend|extract|fix|implement|introduc|modif[iy]|mov|new|pass"
    r"|refactor|remov|renam|replac|split|updat|wir)(?:e?[sd]?)\b",
    re.IGNORECASE,
)
_OF_TESTING = re.compile(
    r"(?:I (?:have )?)?(?:tested|verified|ran)\b|.*\b(?:tests|suite) (?:pass|green)", re.IGNORECASE
)


class Quotation(NamedTuple):
    """Some words of a commit's message, or that it added to the file `path`."""

    commit: Commit
    text: str
    path: str | None = None


class Quotations(NamedTuple):
    """What a candidate's authors said of it. No sentence is in both lists."""

    context: list[Quotation]
    reasons: list[Quotation]


def quotations_of(candidate: Candidate) -> Quotations:
    """Return the first few paragraphs of each kind, from the commits that are most about the candidate's title.

    A paragraph is quoted whole where it is short, since a sentence alone often loses what it refers to. Where the
    messages say little, the documents and comments that came with the work speak for them.
    """
    title = candidate.strongest.title
    topic = distinctive_words(title)
    context, reasons, items = _changelog_entry(candidate, topic), list[Quotation](), list[Quotation]()
    seen = {trimmed(headline).lower() for headline in candidate.work.headlines}
    for commit in _most_about(title, candidate):
        own = [each for each in _about(title, body_sentences(commit)) if trimmed(each.text).lower() not in seen]
        seen.update(trimmed(sentence.text).lower() for sentence in own)
        passages = list(_passages(own))
        for passage in passages:
            reason = next((index for index, sentence in enumerate(passage) if gives_reason(sentence)), None)
            text = _around([sentence.text for sentence in passage], reason)
            # A list names every small thing that was done, and so do lines that are not sentences.
            is_listed = passage[0].bullet or (
                text[-1:].isalnum() and (len(passages) > _MOST_PARAGRAPHS or _STEP_TAKEN.match(text))
            )
            is_aside = is_listed and (is_upkeep(text) or text[:1].islower() or not topic & distinctive_words(text))
            if len(text.split()) < _FEWEST_WORDS or _OF_TESTING.match(text):
                continue
            if reason is not None:
                reasons.append(Quotation(commit, text))
            elif not is_aside:
                (items if is_listed else context).append(Quotation(commit, text))
        if gives_reason(Sentence(commit.subject)) and not reasons:
            reasons.append(Quotation(commit, trimmed(commit.subject)))
    for quotation in _in_files(candidate, topic) if len(context) + len(reasons) < _MOST_FILES else ():
        (reasons if gives_reason(Sentence(quotation.text)) else context).append(quotation)
    context += items[: max(0, _MOST_WITH_ITEMS - len(context))]
    return Quotations(context[:_MOST_QUOTATIONS], reasons[:_MOST_QUOTATIONS])


def _most_about(title: str, candidate: Candidate) -> list[Commit]:
    """Return the few commits to quote, those that share most with the title first."""
    topic, own = distinctive_words(title), set(candidate.strongest.work.commits)
    # Work that only followed has reasons of its own, which must not pass for the decision's.
    commits = [
        commit
        for commit in candidate.work.commits
        if commit in own
        or candidate.is_requested
        or 2 * len(topic & distinctive_words(_headline(commit))) >= len(topic)
    ]
    shared = _sharing(title, map(_headline, commits), is_one_piece=len(candidate.chunks) == 1)
    speaking = (commit for commit in commits if (commit.body or len(commits) == 1) and _headline(commit) in shared)
    return sorted(speaking, key=lambda commit: -shared[_headline(commit)])[:_MOST_COMMITS]


def _about(title: str, sentences: tuple[Sentence, ...]) -> list[Sentence]:
    """Return a message's sentences, without the subjects of squashed commits or the bodies of those that digress."""
    steps = _sharing(title, (sentence.step for sentence in sentences if sentence.step), is_one_piece=True)
    return [
        sentence for sentence in sentences if not sentence.is_step and (not sentence.step or sentence.step in steps)
    ]


def _sharing(title: str, headlines: Iterable[str], *, is_one_piece: bool) -> dict[str, int]:
    """Return the headlines that are worth quoting under a title, with the number of words that each shares with it.

    Of a short piece of work they are all but its upkeep. Of any other they are those that share a word.
    """
    topic = distinctive_words(title)
    shared = {headline: len(topic & distinctive_words(headline)) for headline in headlines}
    fewest = 0 if is_one_piece and len(shared) <= _MOST_COMMITS else 1
    main = {line for line in shared if not is_upkeep(line) or shared[line] == len(topic)} or shared
    return {headline: count for headline, count in shared.items() if headline in main and count >= fewest}


def _passages(sentences: Iterable[Sentence]) -> Iterator[list[Sentence]]:
    """Yield each paragraph. One that leads into a short list takes the list with it.

    Before a longer list, the words that lead into it would be a fragment, and are left out.
    """
    paragraphs = [list(group) for _, group in groupby(sentences, key=lambda sentence: sentence.paragraph)]
    while paragraphs:
        lead = paragraphs.pop(0)
        leads_in = not (lead[0].bullet or lead[-1].text.endswith((".", "!", "?")))
        items = list(takewhile(lambda item: item[0].bullet, paragraphs)) if leads_in else []
        listed = " ".join(f"{item[0].bullet} {' '.join(part.text for part in item)}" for item in items)
        if 0 < len(listed) <= _LONGEST_PASSAGE - len(lead[-1].text):
            lead[-1] = lead[-1]._replace(text=f"{lead[-1].text} {listed}")
            del paragraphs[: len(items)]
        elif items and not gives_reason(lead[-1]):
            del lead[-1]
        if lead:
            yield lead


def _headline(commit: Commit) -> str:
    """Return a commit's subject, or for a merge the pull request's title too."""
    return f"{commit.body.partition(chr(10))[0]} {commit.subject}" if len(commit.parents) > 1 else commit.subject


def _around(sentences: list[str], index: int | None) -> str:
    """Return one sentence of a paragraph, or else its first, with as many around it as keep the passage short.

    A last sentence that only leads into a list or some code is left out, unless it is the one asked for.
    """
    if sentences[-1].endswith(":") and index != len(sentences) - 1:
        sentences = sentences[:-1]
    start, end = index or 0, (index or 0) + 1
    while start and len(" ".join(sentences[start - 1 : end])) <= _LONGEST_PASSAGE:
        start -= 1
    while end < len(sentences) and len(" ".join(sentences[start : end + 1])) <= _LONGEST_PASSAGE:
        end += 1
    return " ".join(sentences[start:end])


def _changelog_entry(candidate: Candidate, topic: frozenset[str]) -> list[Quotation]:
    """Return the entry most about the topic that the work added to a change log, unless it only repeats a title."""
    commits = {commit.sha: commit for commit in candidate.work.commits}
    entries = (
        Quotation(commits[change.commit], entry, change.path)
        for change in candidate.strongest.work.changes
        if is_changelog(change.path)
        for entry in changelog_entries(change)
    )
    best = max(entries, key=lambda entry: len(topic & distinctive_words(entry.text)), default=None)
    words = distinctive_words(best.text) if best else frozenset()
    return [best] if best and words & topic and not words <= candidate.strongest.work.words else []


def _in_files(candidate: Candidate, topic: frozenset[str]) -> list[Quotation]:
    """Return the paragraphs of documents and comments that have most of the topic's words, each from another file."""
    commits = {commit.sha: commit for commit in candidate.work.commits}
    best: dict[str, tuple[int, Quotation]] = {}
    for change in sorted(candidate.strongest.work.changes, key=lambda change: change.kind is not FileKind.DOCS):
        for paragraph in () if is_changelog(change.path) or change.is_large else added_paragraphs(change):
            shared = len(topic & distinctive_words(paragraph))
            if shared >= max(min(2, len(topic)), len(topic) / 2, best.get(change.path, (0,))[0] + 1):
                text = _around(SENTENCE_END.split(paragraph), None)
                best[change.path] = shared, Quotation(commits[change.commit], text, change.path)
    ranked = {each.text: each for _, each in sorted(best.values(), key=lambda pair: -pair[0])}
    return list(ranked.values())[:_MOST_FILES]
