"""Extracts the choices, reasons and removal conditions that commit messages and comments state explicitly."""

import re
from typing import NamedTuple

from odrgen.records.mining.commits import Commit
from odrgen.records.mining.evidence.evidence_comments import is_distinctive
from odrgen.records.mining.evidence.message_prose import Sentence, body_sentences

_LONGEST_SENTENCE = 1000
_FEWEST_WORDS_OF_REASON = 4
_ENDS = (
    r"(?:for|because|since|so|as|to|in|on|at|by|with|from|and|but|which|that|when|while|after|before|until|due|instead"
    r"|rather|use[ds]?|using|we|it|them|this|is|are|was|now|of|over|via)\b(?![-/])"
)
_WORD = rf"(?!{_ENDS})[`@]?\w(?:[\w+#/@-]|(?:\.|::)(?=\w))*(?:<[\w<>]+>|\(\))?`?"
_THING = rf"(?:(?:the|an?|our) )?(?P<{{}}>{_WORD}(?: {_WORD}){{{{0,3}}}})"
_NEW, _OLD = _THING.format("new"), _THING.format("old")
_MOVE = r"\b(?:migrat|switch|mov|port|chang|convert|upgrad|transition|rewr[io]t)\w*"
_CHOICES = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?:replac(?:e[sd]?|ing|ement of)|swap\w*) (?:out )?{_OLD}"
        rf"(?: (?:in|for|on) [\w ]{{1,30}}?)? (?:with|by|for) {_NEW}",
        rf"{_MOVE}(?: \S+){{0,5}}? from {_OLD} (?:over )?to {_NEW}",
        rf"{_MOVE}(?: \S+){{0,5}}? to {_NEW} from {_OLD}",
        rf"\b(?:us(?:e[sd]?|ing)|adopt\w*|cho+se|prefer\w*|to|in|with|on|via) {_NEW}"
        rf"(?: (?:for|as|in) [\w ]{{1,30}}?)?,? (?:instead of|rather than) (?:using )?{_OLD}",
        rf"(?<![\w.-])(?P<new>{_WORD}) (?:instead of|rather than) (?:using )?{_OLD}",
        rf"\b(?:drop|remov)\w* {_OLD} in favou?r of {_NEW}",
        rf"^(?:[\w() /-]{{1,30}}: )?from {_OLD} to {_NEW}",
    )
)
# Looking for these first is many times quicker than the patterns above.
_MAY_CHOOSE = re.compile(r"replac|swap|from |instead of|rather than|in favo", re.IGNORECASE)
# What follows these words is refused, or is what a feature lets its users do.
_NOT_CHOOSING = re.compile(r"(?:\bnot|n't|\bnever|\bcan|\b(?:allow\w*(?: \w+){0,2}|able|ability) to) $", re.IGNORECASE)
_GAINS = (
    r"(?:(?:allow|let|enabl|avoid|prevent|reduc|improv|simplif|ensur|eliminat|speed|sav|giv|mean|help)(?:e?s|ed?|y|ies)?"
    r"|remov\w* the need|mak\w+ (?:it|them|us|\w+ (?:\w+ )?(?:eas|simpl|fast|poss|saf|more|less))\w*)"
)
_REASON = re.compile(
    r"\b(?:because|since (?:we|it|they|the|this|there|\w+ (?:is|are|has|was))|so that|so (?:we|it|they|users?) "
    r"|in order to|due to|otherwise|unmaintained|(?:does not|doesn't|do not|don't|no longer) (?:support|scale|work)s?"
    r"|we (?:have|had) to|(?:which|that|this) (?:broke|breaks|cause[sd]|led to|leads to)|is (?:the )?recommended"
    r"|to (?:avoid|prevent|reduce|allow|improve|keep|make it|ensure|simplify|speed up|be able)"
    r"|too (?:slow|large|big|many|much|hard|complex)|(?:is|are) no longer (?:maintained|supported)"
    r"|(?:is|are|was|been) deprecated|we (?:need|want)(?:ed)?|the (?:reason|motivation|goal|aim|problem) (?:is|was|for)"
    r"|(?:is|are|was|were|became) (?:\w+ )?(?:hard|difficult|awkward|slow|fragile|brittle|error-prone|costly|confusing)"
    rf"|(?:this|which|that) (?:\w+ ){{0,2}}{_GAINS})\b"
    r"|, (?:avoiding|allowing|reducing|giving|enabling|making|preventing) "
    rf"|\b(?:reason|rationale|why|motivation):|^(?:\w+ly )?{_GAINS}(?<=s) ",
    re.IGNORECASE,
)
_CONDITION = re.compile(
    r"\buntil\s+\S.*|\b(?:remove|delete|drop|revert|undo)\w*\b[^.;]{0,40}?\b(?:when|once|after|as soon as)\s+\S.*",
    re.IGNORECASE,
)
_CHANGE_MADE = re.compile(r"(?:\w+(?:\(.*\))?: )?(?:remove|delete|drop|revert|undo|wait|retry|poll|block)", re.I)


class Choice(NamedTuple):
    """A stated choice of `new` over `old`, with the words that state it."""

    old: str
    new: str
    words: str


def sentences(commit: Commit) -> list[str]:
    """Return a commit's subject, then the author's own sentences in its body."""
    return [" ".join(commit.subject[:_LONGEST_SENTENCE].split()), *(part.text for part in body_sentences(commit))]


def choice_in(sentence: str) -> Choice | None:
    """Return the choice that a sentence states, as in `Replace X with Y`, unless it is negated or of versions."""
    for pattern in _CHOICES if _MAY_CHOOSE.search(sentence) else ():
        if match := pattern.search(sentence[:_LONGEST_SENTENCE]):
            names = match["old"].replace("`", ""), match["new"].replace("`", "")
            is_denied = _NOT_CHOOSING.search(sentence[: match.start()])
            if not is_denied and all(is_distinctive(name) and not re.fullmatch(r"v?[\d.]+\w?", name) for name in names):
                return Choice(*names, match[0])
    return None


def gives_reason(sentence: Sentence) -> bool:
    """Return whether a sentence says why something was done."""
    is_whole = not sentence.is_step and len(sentence.text.split()) >= _FEWEST_WORDS_OF_REASON
    return is_whole and (sentence.is_under_why or bool(_REASON.search(sentence.text[:_LONGEST_SENTENCE])))


def reasons(commit: Commit) -> list[str]:
    """Return the sentences of a commit message that give a reason."""
    return [part.text for part in (Sentence(commit.subject), *body_sentences(commit)) if gives_reason(part)]


def removal_condition(text: str, *, is_subject: bool = False) -> str | None:
    """Return the words that say when to remove a workaround, such as `until ...`, if there are any.

    A subject such as `Drop rows when full` describes the commit itself, and does not count.
    """
    match = None if is_subject and _CHANGE_MADE.match(text) else _CONDITION.search(text)
    return re.sub(r"\s*(?:\*/|-->)$", "", match[0]) if match else None
