"""Reads the one-line titles of commits and pull requests: their distinctive words, and the routine work they name."""

import re
from functools import lru_cache

from odrgen.records.mining.evidence.messages import choice_in

_LONGEST = 300
_TYPES = "feat(?:ure)?|(?:bug|hot)?fix|chore|refactor|build|ci|perf|docs?|tests?|style"
_EMOJI = r"(?:[^\w\s\[`.'\"]+ |[\u2600-\u2bff\U0001f300-\U0001faff]\ufe0f?|:\w+: ?)?"
_TICKET = (
    r"(?:(?:[\[(]?[A-Z][A-Z0-9]+-\d+[\])]?[:,]? )+(?:[-|] )?"
    r"|[\[(](?:(?i:issue|bug|task)? ?#?|[A-Z]{2,}[- ])\d+(?:[,/& ]+(?:#|[A-Z]+-)?\d+)*[\])]:? (?:- )?"
    r"|(?i:issue|ticket) #\d+: |#?\d{2,}(?:\.\d+ -)?[ :-]+(?=\D))?"
)
_REFERENCE = r"(?:(?:\w+ ){0,2}[#!]|\b(?!SHA|AES|RSA|ISO|RFC|PEP|JEP|JSR|CVE)[A-Z]{2,}-(?=\d{3}))\d+"
_REFERENCES = rf"\s*[(\[]{_REFERENCE}(?:[,; ]+{_REFERENCE})*[)\]]"
_TRIMMINGS = re.compile(
    rf"^(?:Merged PR \d+: )?(?:(?P<scope>[\w.]+: )(?=(?P=scope)))?{_EMOJI}{_TICKET}(?i:\[?wip\b\]?:? (?:- )?(?=\w))?"
    rf"(?i:(?:{_TYPES})(?: ?\([^)]*\))?!? ?: ?|[a-z]+!?\([^)]*\)!?: |(?:{_TYPES})/|[\[(](?:{_TYPES})[\])]:? )?"
    rf"{_EMOJI}{_TICKET}"
    rf"|(?i:\[breaking[\w ]*\]:? ?)|(?:{_REFERENCES}|\s+#\d+|\s*\[(?:skip ci|ci skip)\]|\.)+$"
)
_CLOSING = re.compile(r"[(\[](?:fix|clos|resolv)\w* #\d[^)\]]*[)\]]", re.IGNORECASE)
_FEATURE = re.compile(r"\W*feat(?:ure)?[(!:\]]", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_][^\W_]{2,}")
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})")
_STOP_WORD_TEXT = """
add added adding address adopt adopted after again all allow also and are before better branch bug build bump but can
change changed chore clean cleanup code comment commit create created doc don drop enable feat feature feedback file
final finish first fix fixe fixed fixing for format from handle implement implemented improve improved initial instead
into introduce introduced issue lint main make master merge migrate minor misc more move moved new not now old only
oop out over part patch phase progress pull quick refactor remove removed rename replace replaced request review set
small some start step stuff style support switch switched temp test that the thing thi tmp tweak typo update updated
use used using variou via when wip with work develop dev
"""
_STOP_WORDS = frozenset(_STOP_WORD_TEXT.split())
_COMMON_IN_NAMES = frozenset(
    ("org", "com", "net", "github", "src", "pkg", "internal", "lib", "app", "api", "core", "java", "python", "package")
)
_UPKEEP = re.compile(
    r"(?:(?:bug|hot)?fix|(?:add|updat)\w* tests?\b|test|lint|format|tidy|clean|address)", re.IGNORECASE
)
_VERSION = r"v?\d+(?:\.[\dx]+)+[\w.+-]*"
_BRANCH = r"(?:main|master|dev(?:elop)?|staging|prod(?:uction)?)"
_ROUTINES = {
    "a version bump": re.compile(
        r"^(?:\S+ )?(?:bump|pin |downgrade|hold back)"
        r"|^update (?:dependenc(?:y|ies)|deps\b|module \S+ to|(?:all|\S+) (?:non-major|minor|patch))"
        r"|^\w+\(deps[\w-]*\)|^update .* (?:requirement from|digest to|(?:action|docker tag|monorepo) to v)",
        re.IGNORECASE,
    ),
    "a merge between branches": re.compile(
        rf"^(?:\S+: )?(?:sync|back-?merge)\w* .*\b(?:main|master|develop)\b"
        rf"|^(?:merge )?{_BRANCH} ?(?:[-=]+>|→|(?:in)?to) ?{_BRANCH}\b",
        re.IGNORECASE,
    ),
    "a release": re.compile(
        rf"^(?:\[[\w -]+\] |[\w()]+: )?(?:(?:prepar\w+|cut|tag|merge)(?: \S+){{0,3}} release\b|prepare for next"
        rf"|(?:prepar\w+ (?:for )?|version |(?:\w+ )?release[ /:-]+(?:\w+[ /])?)?{_VERSION}(?: release\b.*| \(.*\))?$"
        r"|release(?:[/:]|$| (?:v?\d|notes|candidate|sprint|to\b|\(#)))",
        re.IGNORECASE,
    ),
}


@lru_cache(maxsize=16384)
def trimmed(headline: str) -> str:
    """Return a headline without ticket numbers, a conventional-commit type or a final full stop."""
    return _TRIMMINGS.sub("", headline[:_LONGEST]).strip()


@lru_cache(maxsize=16384)
def distinctive_words(headline: str) -> frozenset[str]:
    """Return the words that say what a headline is about, in lower case and without a plural `s`."""
    words = (word.lower() for word in _WORD.findall(_HUMP.sub(" ", trimmed(headline))))
    return frozenset(word[:-1] if word.endswith("s") and len(word) > 3 else word for word in words) - _STOP_WORDS


def naming_words(name: str) -> frozenset[str]:
    """Return the words by which a title would name a dependency or module, without those that many names have."""
    return distinctive_words(name) - _COMMON_IN_NAMES


def is_named_by(name_words: frozenset[str], title_words: frozenset[str]) -> bool:
    """Return whether a title has at least half the words of a name."""
    return 2 * len(name_words & title_words) >= len(name_words) > 0


def is_upkeep(headline: str) -> bool:
    """Return whether a headline starts as those of fixes, tests and tidying do."""
    return bool(_UPKEEP.match(headline) or _UPKEEP.match(trimmed(headline)))


def naming_of_work(headline: str) -> str:
    """Return the text to search for words of upkeep: a headline less any `(fixes #12)`, or none of a feature's."""
    return "" if _FEATURE.match(headline) else _CLOSING.sub("", headline[:_LONGEST])


def routine_named(headline: str) -> str | None:
    """Return the kind of routine work that a headline names, unless it also states a choice."""
    spellings = (headline[:_LONGEST], trimmed(headline))
    kind = next((kind for kind, pattern in _ROUTINES.items() if any(map(pattern.search, spellings))), None)
    return None if kind and choice_in(spellings[1]) else kind
