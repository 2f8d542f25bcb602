"""Ranks records by how well they answer some words or a question, with BM25 over their titles, decisions and text."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from os.path import commonprefix
from typing import NamedTuple

from odrgen.records.reading.record import Record
from odrgen.records.reading.status import unaccented

_MOST_TERMS = 64
_FILLER_WORDS = """
a about after all also an and any are aren as at be been before being but by can cannot could d did didn do does doesn
don for from had has have how i if in into is isn it its ll m may me must my no not of on or our s shall should so some
t than that the their them then there these they this those to us ve was we were what when where which who whom whose
why will with won would you your
"""
_FILLER = frozenset(_FILLER_WORDS.split())
_WORD = re.compile(r"[^\W_]+")
_SATURATION, _LENGTH_EFFECT = 1.2, 0.75
_HEADING_WEIGHT, _DECISION_WEIGHT = 1.0, 0.3
_PART_OF_A_WORD = 0.25
_SHORTEST_PART = 3
_LEAST_SHARE_OF_BEST = 0.4


class SearchTerm:
    """A word that is looked for. It also matches its other English forms, and more weakly the words that hold it."""

    def __init__(self, word: str) -> None:
        import snowballstemmer  # type: ignore[import-untyped]

        self.word = word
        self._stem_of = snowballstemmer.stemmer("english").stemWord
        self._stem = self._stem_of(word)
        self.start = commonprefix([word, self._stem.removesuffix("i") or word])  # noqa: RUF071  (these are no paths)
        """What all its forms start with. The stem of `library` is `librari`."""
        start = re.escape(self.start)
        # The start of a word is tested after the literal, which lets the engine skip from one literal to the next.
        self._forms = re.compile(rf"{start}(?<![^\W_]{start})[^\W_]*").findall
        self._is_form = {word: True}

    def frequency(self, text: str) -> float:
        """Return how often it occurs in a text that has no case or accents."""
        if self.start not in text:
            return 0
        forms = Counter(self._forms(text))
        for form in forms.keys() - self._is_form.keys():
            self._is_form[form] = self._stem_of(form) == self._stem
        whole = sum(count for form, count in forms.items() if self._is_form[form])
        is_telling = len(self.word) >= _SHORTEST_PART or not self.word.isascii()
        return whole or _PART_OF_A_WORD * is_telling * text.count(self.word)


class Ranked(NamedTuple):
    """A record that a search found."""

    record: Record
    score: float
    missing: tuple[str, ...]
    """The words that it has in no form."""
    is_exact: bool
    """Whether it holds every word just as it was typed."""


class SearchText:
    """The text of a search. It is a sentence if it has a question mark or words such as `how`, and else keywords."""

    def __init__(self, text: str) -> None:
        text = unaccented(text)
        self.typed = text.split()
        words = _WORD.findall(text)
        telling = [word for word in words if word not in _FILLER] or words
        self._is_sentence = text.rstrip().endswith("?") or not _FILLER.isdisjoint(self.typed)
        self.terms = [SearchTerm(word) for word in list(dict.fromkeys(telling))[:_MOST_TERMS]]

    def ranked(self, records: Sequence[Record], texts: Iterable[str]) -> list[Ranked]:
        """Return the records whose texts hold every word, and the good matches among the rest, best first.

        For keywords, a good match has most of them and beats every record that has all. It never displaces a record
        that has a name such as `C++` or `ADR-12`, whose parts alone say little.
        """
        scored = sorted(self._scored(records, list(map(unaccented, texts))), key=lambda each: -each.score)
        if not self._is_sentence:
            scored = [each for each in scored if each.is_exact or 2 * len(each.missing) < len(self.terms)]
        least = _LEAST_SHARE_OF_BEST * scored[0].score if scored else 0
        if not self._is_sentence and (exact := [each.score for each in scored if each.is_exact]):
            least = exact[0] if all(map(_WORD.fullmatch, self.typed)) else math.inf
        return [each for each in scored if each.is_exact or (each.score and each.score >= least)]

    def _scored(self, records: Sequence[Record], texts: Sequence[str]) -> list[Ranked]:
        headings = [unaccented(f"{record.id} {record.title} {' '.join(record.tags)}") for record in records]
        decisions = [unaccented(f"{record.description or ''} {record.text_of('decision')}") for record in records]
        scores, missing = [0.0] * len(records), [list[str]() for _ in records]
        for term in self.terms:
            in_fields = zip(*(_saturated(term, field) for field in (headings, decisions, texts)), strict=True)
            matches = [_HEADING_WEIGHT * one + _DECISION_WEIGHT * two + three for one, two, three in in_fields]
            holders = sum(map(bool, matches))
            rarity = math.log(1 + (len(records) - holders + 0.5) / (holders + 0.5))
            for index, match in enumerate(matches):
                scores[index] += rarity * match
                if not match:
                    missing[index].append(term.word)
        ranked, best = [], max(scores, default=0)
        for record, heading, text, score, lacks in zip(records, headings, texts, scores, missing, strict=True):
            is_exact = all(word in heading or word in text for word in self.typed)
            # A record that is asked for by its id or its whole title comes before those that cite it.
            is_named = self.typed in (unaccented(record.id).split(), unaccented(record.title).split())
            ranked.append(Ranked(record, score + is_named * best, () if is_exact else tuple(lacks), is_exact))
        return ranked


def _saturated(term: SearchTerm, texts: Sequence[str]) -> list[float]:
    """Return a term's weight in each text, from 0 to 1. Repeats count less and less, and less in a long text."""
    usual = sum(map(len, texts)) / (len(texts) or 1) or 1
    dampings = (_SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * len(text) / usual) for text in texts)
    return [count / (count + damping) for count, damping in zip(map(term.frequency, texts), dampings, strict=True)]
