"""Chooses the words to quote for a candidate: those that give reasons, and those that describe the work."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.commits import Commit
from odrgen.records.mining.evidence.message_prose import Sentence, body_sentences
from odrgen.records.mining.evidence.messages import gives_reason
from odrgen.records.mining.file_kinds import is_changelog
from odrgen.records.mining.headlines import distinctive_words, trimmed

_MOST_QUOTATIONS = 5
_MOST_COMMITS = 4
_LONGEST_PASSAGE = 550
_FEWEST_WORDS = 4
_ENTRY = re.compile(r"[-*] +(.*?)(?:[ (]*(?:\[[^\]]*\]\(\S*\)|#\d+)[ ,.)]*)*")


class Quotation(NamedTuple):
    """Some words of a commit's message, or of the entry that it added to a change log."""

    commit: Commit
    text: str


class Quotations(NamedTuple):
    """What a candidate's authors said of it. No sentence is in both lists."""

    context: list[Quotation]
    reasons: list[Quotation]


def quotations_of(candidate: Candidate) -> Quotations:
    """Return the first few paragraphs of each kind, from the commits that are most about the candidate's title.

    A paragraph is quoted whole where it is short, since a sentence alone often loses what it refers to.
    """
    topic = distinctive_words(candidate.strongest.title)
    context, reasons = list(_changelog_entries(candidate, topic)), list[Quotation]()
    seen = {trimmed(headline).lower() for headline in candidate.work.headlines}
    for commit in _most_about(topic, candidate):
        own = [each for each in body_sentences(commit) if not each.is_step and trimmed(each.text).lower() not in seen]
        seen.update(trimmed(sentence.text).lower() for sentence in own)
        for _, group in groupby(own, key=lambda sentence: sentence.paragraph):
            paragraph = list(group)
            reason = next((index for index, sentence in enumerate(paragraph) if gives_reason(sentence)), None)
            if len((text := _around([sentence.text for sentence in paragraph], reason or 0)).split()) >= _FEWEST_WORDS:
                (context if reason is None else reasons).append(Quotation(commit, text))
        if gives_reason(Sentence(commit.subject)) and not reasons:
            reasons.append(Quotation(commit, trimmed(commit.subject)))
    return Quotations(context[:_MOST_QUOTATIONS], reasons[:_MOST_QUOTATIONS])


def _most_about(topic: frozenset[str], candidate: Candidate) -> list[Commit]:
    """Return the few commits to quote. Of a long branch they are those whose headlines share most with the topic."""
    shared = {commit: len(topic & distinctive_words(_headline(commit))) for commit in candidate.work.commits}
    speaking = sorted((c for c in shared if c.body or len(shared) == 1), key=lambda commit: -shared[commit])
    is_short = len(candidate.chunks) == 1 and len(shared) <= _MOST_COMMITS
    return [commit for commit in speaking if is_short or 2 * shared[commit] >= max(1, *shared.values())][:_MOST_COMMITS]


def _headline(commit: Commit) -> str:
    """Return a commit's subject, or for a merge the pull request's title too."""
    return f"{commit.body.partition(chr(10))[0]} {commit.subject}" if len(commit.parents) > 1 else commit.subject


def _around(sentences: list[str], index: int) -> str:
    """Return one sentence of a paragraph, with as many before it and then after it as keep the passage short."""
    start, end = index, index + 1
    while start and len(" ".join(sentences[start - 1 : end])) <= _LONGEST_PASSAGE:
        start -= 1
    while end < len(sentences) and len(" ".join(sentences[start : end + 1])) <= _LONGEST_PASSAGE:
        end += 1
    return " ".join(sentences[start:end])


def _changelog_entries(candidate: Candidate, topic: frozenset[str]) -> Iterator[Quotation]:
    """Yield the first entry about the topic that the work added to a change log."""
    commits = {commit.sha: commit for commit in candidate.work.commits}
    for change in candidate.strongest.work.changes:
        lines = change.added_lines() if is_changelog(change.path) else ()
        for entry in filter(None, (_ENTRY.fullmatch(line.strip()[:_LONGEST_PASSAGE]) for _, line in lines)):
            if topic & distinctive_words(entry[1]):
                yield Quotation(commits[change.commit], entry[1])
                return
