"""Escapes text from git history, so that it stays plain text in a record's markup and YAML."""

import re
from dataclasses import dataclass

from odrgen.base.unicode import category
from odrgen.records.edits.front_matter_keys import front_matter_literal
from odrgen.records.edits.new_record_text import escaped

_LONGEST_QUOTATION = 600
_UNSAFE_IN_CODE = re.compile(r"[`\[]|<!--|-->|/badge/")
_CODE_SPANS = {"markdown": "`{}`", "rst": "``{}``", "asciidoc": "`+{}+`"}
_NEEDLESS_ESCAPE = re.compile(r"(?<=[ (])\\(?=#\d)")
_ESCAPED_PLAIN_SIGN = re.compile(r"(?<=[^\W_])\\(?=_[^\W_])|(?<= )\\(?=& )")
_DECORATED = re.compile(
    r"`[^`]+`|(?<![\w*/])(?P<sign>\*\*?|_)(?P<stressed>[^\s*_](?:[^*]*?[^\s*_])?)(?P=sign)(?![\w*])"
    r"|(?<![\w!\]])\[(?P<linked>[^\[\]]+)\]\(https?://[^\s)]*\)"
)
_CODE_SPAN = {
    "markdown": re.compile(r"(?<!`)``?([^`]+)``?(?!`)"),
    # Here a span is markup only between spaces or punctuation, and with no space inside its ends.
    "rst": re.compile(r"(?<![^ (])``?([^` ](?:[^`]*[^` ])?)``?(?![^ ).,;:])"),
}


def legible(text: str) -> str:
    """Return text with each byte that is not UTF-8 written as `\\xNN`."""
    return text.encode("utf-8", "surrogateescape").decode("utf-8", "backslashreplace")


def one_line(text: str) -> str:
    """Return text on one line, with each run of white space and unprintable characters as one space."""
    return " ".join("".join(" " if category(c)[0] == "C" else c for c in legible(text)).split())


def cut_at_word(text: str, length: int) -> str:
    """Return text cut at a word boundary with an ellipsis, if it is longer than `length`."""
    return text if len(text) <= length else f"{text[:length].rsplit(' ', 1)[0]}\u2026"


def scalar(text: str) -> str:
    """Return text as a quoted YAML string that cannot open an HTML comment."""
    return front_matter_literal(legible(text), '"').replace("<!--", "\\x3c!--")


def _undecorated(match: re.Match[str]) -> str:
    return match["stressed"] or match["linked"] or match[0]


@dataclass(frozen=True, slots=True)
class Quoter:
    """Writes text from history in one markup."""

    markup: str = "markdown"

    def prose(self, text: str) -> str:
        """Return text escaped, but for its code spans."""
        pieces = _CODE_SPAN[self.markup].split(one_line(text)) if self.markup in _CODE_SPAN else [one_line(text)]
        return "".join(
            (self._span(piece) or self._escaped(f"`{piece}`")) if index % 2 else self._escaped(piece)
            for index, piece in enumerate(pieces)
        )

    def code(self, text: str) -> str:
        """Return text as a code span, or as escaped prose in quotation marks if a code span would be unsafe."""
        return self._span(one_line(text)) or f"\u201c{self._escaped(one_line(text))}\u201d"

    def quoted(self, text: str) -> str:
        """Return text as prose in quotation marks, without its emphasis and links, and shortened if it is long."""
        plain = _DECORATED.sub(_undecorated, text[: 4 * _LONGEST_QUOTATION])
        prose = self.prose(cut_at_word(plain, _LONGEST_QUOTATION))
        return f"\u201c{_NEEDLESS_ESCAPE.sub('', prose) if self.markup == 'markdown' else prose}\u201d"

    def _span(self, line: str) -> str | None:
        is_unsafe = _UNSAFE_IN_CODE.search(line) or (self.markup == "asciidoc" and "+" in line)
        return _CODE_SPANS[self.markup].format(line) if line.strip() and not is_unsafe else None

    def _escaped(self, line: str) -> str:
        """Angle brackets become entities, so that not even a search of the raw source finds a comment in it."""
        safe = escaped(line, self.markup)
        safe = safe if self.markup == "asciidoc" else _ESCAPED_PLAIN_SIGN.sub("", safe)
        if self.markup != "markdown":
            return safe
        return safe.replace("\\<", "&lt;").replace("\\>", "&gt;").replace("/badge/", "/badge&#47;")
