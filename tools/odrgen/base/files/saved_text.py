"""A file's text to be edited, which keeps its encoding, byte-order mark and line endings."""

import codecs
import re
from collections.abc import Sequence

LINE_ENDING = re.compile(r"\r\n|\r|\n")
_BYTE_ORDER_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
    b"": "utf-8",
}


class SavedText:
    """Text being edited. `text` has LF endings and no byte-order mark; `content()` restores the saved form."""

    def __init__(self, saved: bytes, line_ending: re.Pattern[str] = LINE_ENDING) -> None:
        """Decode bytes, as Windows-1252 if they are not UTF-8. Damaged UTF-16 or UTF-32 raises UnicodeDecodeError."""
        self._mark = next(mark for mark in _BYTE_ORDER_MARKS if saved.startswith(mark))
        self.encoding = _BYTE_ORDER_MARKS[self._mark]
        try:
            raw = saved.removeprefix(self._mark).decode(self.encoding)
        except UnicodeDecodeError:
            if self.encoding != "utf-8":
                raise
            self.encoding = "cp1252"
            raw = saved.removeprefix(self._mark).decode(self.encoding, "surrogateescape")
        self._endings: list[str] = line_ending.findall(raw)
        self.text = line_ending.sub("\n", raw)

    @property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def offset(self, line: int) -> int:
        """Return the offset in `text` at which a line starts. Lines count from 1."""
        return min(len(self.text), sum(len(text) + 1 for text in self.lines[: line - 1]))

    def splice(self, start: int, end: int, new: str) -> None:
        """Replace `text[start:end]`. Added lines take the line ending of their neighbour."""
        first, new_endings = self.text.count("\n", 0, start), new.count("\n")
        last = first + self.text.count("\n", start, end)
        nearby_ending = (self._endings[first : first + 1] or self._endings[-1:] or ["\n"])[0]
        self._endings[first:last] = (self._endings[first:last] + [nearby_ending] * new_endings)[:new_endings]
        self.text = self.text[:start] + new + self.text[end:]

    def insert_after(self, line: int, lines: Sequence[str]) -> None:
        """Insert lines after a line, or with line 0 at the start of the file."""
        offset = self.offset(line + 1)
        if line > self.text.count("\n") and self.text[-1:] not in ("", "\n"):
            self.splice(offset, offset, "".join(f"\n{text}" for text in lines))
        else:
            self.splice(offset, offset, "".join(f"{text}\n" for text in lines))

    def content(self) -> bytes:
        """Return the bytes to write. Raises UnicodeEncodeError if the file's encoding cannot hold the text."""
        raw = "".join(line + ending for line, ending in zip(self.lines, [*self._endings, ""], strict=True))
        return self._mark + raw.encode(self.encoding, "surrogateescape" if self.encoding == "cp1252" else "strict")
