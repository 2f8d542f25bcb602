"""Splits keys, titles and values into words, and joins words into names."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import accumulate, groupby
from typing import TypeAlias

from odrgen.base.unicode import casefold, category, is_alpha, lower, nfc, nfkc, upper
from odrgen.ontology.model.names import capitalised, is_term_name

Words: TypeAlias = tuple[str, ...]
"""Each word is in lower case, unless it is an acronym."""

LINKS = {"for", "of", "and", "or", "to", "in", "on", "at", "by", "with", "from", "is", "has", "are"}
"""The words that join phrases, at which a name may be cut."""

_LONGEST_LABEL = 80
# Over the classes of `_letter_class`: a plural acronym (URLs), a versioned one (IPv4), an acronym, a word, a number.
_WORD = re.compile(r"A{2,}s(?![as])|A{2,}[as]0+|A+(?![as])0*|A?[as]+0*|0+(?:[as]{2}(?![as]))?")
_APOSTROPHE = re.compile("(?<=[A-Za-z])['\u2019](?=[a-z])")
_MEANINGFUL_SYMBOLS = {"+": "plus", "#": "sharp", "%": "percent", "&": "and", "<": "under", ">": "over"}
_SYMBOLS = {
    **_MEANINGFUL_SYMBOLS,
    **{"$": "dollar", "@": "at", "_": "underscore", "-": "minus", "*": "star", ".": "dot", "/": "slash", " ": "space"},
    **{"=": "equals", "!": "not", "?": "query", "~": "tilde", "^": "caret", "|": "bar", ":": "colon", ",": "comma"},
}
_NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "0th=zeroth 1st=first 2nd=second 3rd=third 4th=fourth 5th=fifth 6th=sixth 7th=seventh 8th=eighth 9th=ninth"
_SPELT = {str(number): word for number, word in enumerate(_NUMBERS.split())}
_SPELT |= {pair[:3]: pair[4:] for pair in _ORDINALS.split()}


@lru_cache(maxsize=1 << 16)
def words_of(text: str) -> Words:
    """Return the words of a text in any style. One with no letter or digit is spelt out, so there is always a word."""
    text = _APOSTROPHE.sub("", nfkc(text))
    classes = "".join(map(_letter_class, text))
    is_shouted = "a" not in classes and "s" not in classes
    words = ["minus"] if classes[1:2] == "0" and text[0] == "-" else []
    for match in re.finditer(f"{_WORD.pattern}|!", classes):
        word = text[match.start() : match.end()]
        if match[0] != "!":
            words.append(word if match[0].startswith("AA") and not is_shouted else lower(word))
        elif word != "#" or match.start():
            words.append(_MEANINGFUL_SYMBOLS[word])
    return tuple(words) or _symbol_words(text) or ("empty",)


def sigil_of(key: str) -> Words:
    """Return the names of the symbols that a key starts with, as in `$schema`, `@id` and `_links`."""
    rest = key.lstrip("$@_#")
    return _symbol_words(key[: len(key) - len(rest)]) if is_alpha(rest[:1]) else ()


def style_of(key: str) -> Words:
    """Return how a key is written, which is all that tells `first_name` from `firstName`."""
    for separator, style in (("_", "snake"), ("-", "kebab"), (".", "dotted"), (" ", "spaced")):
        if separator in key:
            return (style, "case")
    if key in (lower(key), upper(key)):
        return ("lower" if key == lower(key) else "upper", "case")
    return ("camel" if key[0] == lower(key[0]) else "title", "case")


def abridged(words: Words, ending: int = 0) -> Words:
    """Return a key that is a whole sentence cut short, if possible between phrases. Its last `ending` words stay."""
    if len(" ".join(words)) <= _LONGEST_LABEL:
        return words
    kept = words[len(words) - ending :]
    room = _LONGEST_LABEL - len(" ".join(kept))
    fitting = max(1, sum(length <= room for length in accumulate(len(word) + 1 for word in words)))
    breaks = (end for end in range(fitting, fitting // 2, -1) if LINKS.intersection(words[end : end + 1]))
    return (*words[: next((end for end in breaks if words[end - 1] not in LINKS), fitting)], *kept)


def fold(words: Iterable[str]) -> str:
    """Return words as one text without case, for comparison."""
    return casefold("".join(words))


def qualified(qualifier: Words, words: Words) -> Words:
    """Return words with a qualifier in front, less what they would repeat. Empty if either adds nothing."""
    first, second = [casefold(word) for word in qualifier], [casefold(word) for word in words]
    if not second or set(first) <= set(second) or first[-len(second) :] == second:
        return ()
    overlap = next((size for size in range(len(second), 0, -1) if first[-size:] == second[:size]), 0)
    return (*qualifier, *words[overlap:])


def type_name(words: Words) -> str:
    """Return a name `LikeThis`, or nothing if the words start with a number that has no short word."""
    return _valid("".join(map(capitalised, _with_first_spelt(words))))


def property_name(words: Words) -> str:
    """Return a name `likeThis`, or nothing if the words start with a number that has no short word."""
    first, *rest = _with_first_spelt(words)
    return _valid(lower(first) + "".join(map(capitalised, rest)))


def _valid(name: str) -> str:
    return name if is_term_name(name := nfc(name)) else ""


def _with_first_spelt(words: Words) -> Words:
    if words[0] in _SPELT:
        return (_SPELT[words[0]], *words[1:])
    number, rest = words[0][:1], words[0][1:]
    return (_SPELT[number], rest, *words[1:]) if number in _SPELT and is_alpha(rest) else words


@lru_cache(maxsize=4096)
def _letter_class(character: str) -> str:
    """Return `A` for a capital, `s` for an s, `a` for another letter, `0` for a digit and `!` for a spoken symbol."""
    if character in _MEANINGFUL_SYMBOLS:
        return "!"
    kind = category(character)
    if kind[0] not in "LMN" or not is_term_name(f"a{character}"):
        return " "
    return "0" if kind[0] == "N" else "A" if kind in ("Lu", "Lt") else "s" if character == "s" else "a"


def _symbol_words(text: str) -> Words:
    def spelt() -> Iterator[str]:
        for character, run in groupby(text):
            yield from ("double",) if len(list(run)) > 1 else ()
            yield _SYMBOLS.get(character, "symbol")

    return tuple(spelt())
