"""Parses reStructuredText's inline content into spans. Sphinx's roles are read by their form, and none is run."""

import re
from collections.abc import Iterable

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.text.markup.source import Block, Span, SpanKind
from odrgen.text.markup.spans import INLINE_KINDS, SpanBuilder, Spans, scan

_INLINE = PinnedPattern(
    r"\\(?P<escaped>.)|(?<![\w`*])(?:"
    r"``(?P<code>(?:[^`]|`(?!`))++)``"
    r"|\*\*(?P<strong>[^*\s](?:[^*]|\*(?!\*))*+)(?<!\s)\*\*"
    r"|\*(?P<emphasis>[^*\s][^*]*+)(?<!\s)\*"
    r"|(?::(?P<role>[\w:+.-]{1,40}):)?`(?P<phrase>[^`]++)`(?P<marks>_{0,2})"
    r"|\|(?P<substitution>[^|\s][^|]*+)\|_{0,2}"
    r"|(?<![./:=+-])(?P<word>[^\W_]++(?:[-._+][^\W_]++)*+)(?P<word_marks>__?)"
    r")(?!\w)",
    re.S,
)
_SERIES = {"pep": "https://peps.python.org/pep-{:0>4}/", "rfc": "https://www.rfc-editor.org/rfc/rfc{}"}
_STYLES: tuple[SpanKind, ...] = ("strong", "emphasis")


def reference_name(text: str) -> str:
    """Return a reference's name in the form in which names are compared."""
    return " ".join(unicode.lower(text.strip("`")).split())


def _split(phrase: str) -> tuple[str, str]:
    """Return the text and the target of `text <target>`; the target is empty where there is none."""
    text, bracket, target = phrase.rpartition("<")
    if not bracket or not target.endswith(">"):
        return phrase, ""
    return text.strip(), " ".join(target[:-1].split()) if target.endswith("_>") else "".join(target[:-1].split())


class RstInlineParser:
    """Parses the inline content of one document, resolving references by its targets and substitutions."""

    def __init__(self, suffix: str) -> None:
        self.targets: dict[str, str] = {}
        self.anonymous: list[str] = []
        self.substitutions: dict[str, tuple[str, str]] = {}
        self._suffix = suffix
        self._anonymous_before: dict[Block, int] = {}

    def learn(self, blocks: Iterable[Block]) -> None:
        """Record the targets that inline text defines, and which anonymous target each block starts at."""
        count = 0
        for block in (block for top in blocks for block in top.walk() if block.kind in INLINE_KINDS):
            if "_" not in block.text:
                continue
            self._anonymous_before[block] = count
            for match in _INLINE.finditer(block.text):
                text, target = _split(match["phrase"] or "")
                count += "__" in (match["marks"], match["word_marks"]) and not target
                if target and match["marks"] == "_":
                    self.targets.setdefault(reference_name(text), target)

    def spans(self, block: Block) -> Spans:
        if block.info == "image":
            text, target = _split(block.text)
            return (Span("image", text, block.line, target),)
        builder = SpanBuilder(block.line)
        used = self._anonymous_before.get(block, 0)

        def take(match: re.Match[str]) -> None:
            nonlocal used
            text, target = _split(match["phrase"] or match["word"] or "")
            marks = match["marks"] or match["word_marks"]
            if marks == "__" and not target and used < len(self.anonymous):
                target, used = self.anonymous[used], used + 1
            if marks:
                self._reference(builder, text or target, target)
            elif match["phrase"]:
                self._role(builder, match["role"], match["phrase"])
            else:
                self._styled(builder, match)

        scan(builder, block.text, _INLINE, take)
        return builder.finish()

    def _reference(self, builder: SpanBuilder, text: str, target: str) -> None:
        target = target or f"{text}_"
        for _ in range(8):  # A target may name another, and they may form a ring.
            if target.endswith("_") and "://" not in target:
                name = reference_name(target[:-1])
                target = self.targets.get(name) or f"#{name}"
        builder.add("link", text, target)

    def _role(self, builder: SpanBuilder, role: str | None, phrase: str) -> None:
        text, target = _split(phrase)
        if role in ("doc", "download"):
            builder.add("link", text or target, (target or text) + (self._suffix if role == "doc" else ""))
        elif role in ("ref", "numref", "any"):
            builder.add("wikilink", text or target, target or text)
        elif role in _SERIES and (number := (target or text).partition("#")[0]).isascii() and number.isdigit():
            label = text if target and text else f"{role.upper()} {number}"
            builder.add("link", label, _SERIES[role].format(number))
        else:
            builder.add("emphasis" if role in (None, "emphasis", "term") else "code", phrase)

    def _styled(self, builder: SpanBuilder, match: re.Match[str]) -> None:
        if style := next((style for style in _STYLES if match[style]), None):
            builder.open(style)
            builder.prose(match[style])
            builder.close(style)
        elif match["code"]:
            builder.add("code", match["code"])
        elif match["escaped"]:
            builder.add("text", match["escaped"].strip())
        else:
            directive, value = self.substitutions.get(match["substitution"], ("", ""))
            if directive == "image":
                builder.add("image", match["substitution"], value)
            else:
                builder.add("text", value if directive == "replace" and len(value) <= 1000 else match[0])
