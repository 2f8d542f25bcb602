"""Reading bytes and text, with a clear message for whatever stands in the way."""

import codecs
from pathlib import Path

from odrgen.base import unicode
from odrgen.base.codes.file_codes import FileCode
from odrgen.base.diagnostics import Location, failure, shown

MEGABYTE = 1024 * 1024
SIZE_LIMIT = 64 * MEGABYTE

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def composed(name: str) -> str:
    """A file's name as every system spells it: macOS may hand one back decomposed."""
    return unicode.nfc(name)


def read_bytes(path: Path, named_at: Location | None = None, limit: int = SIZE_LIMIT) -> bytes:
    """A file's content. `named_at` is where the user named the file, and is blamed if it cannot be had."""
    place = named_at or Location(path)
    try:
        if path.stat().st_size > limit:
            message = f"{shown(path)} is larger than the limit of {limit // MEGABYTE} MB"
            raise failure(FileCode.TOO_LARGE, message, place, "Split it into smaller files.")
        return path.read_bytes()
    except FileNotFoundError:
        message = f"{shown(path)} does not exist"
        raise failure(FileCode.MISSING, message, place, "Correct the path, or create the file.") from None
    except (OSError, ValueError) as error:
        message = f"cannot read {shown(path)}: {getattr(error, 'strerror', None) or error}"
        raise failure(FileCode.UNREADABLE, message, place, "Name a file that you may read.") from None


def decode(content: bytes, path: Path) -> str:
    """UTF-8, or what a byte-order mark names. The mark is dropped; line endings are kept."""
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "utf-8-sig")
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        place = Location(path, error.object.count(b"\n", 0, error.start) + 1)
        message = f"the byte 0x{error.object[error.start]:02X} is not {encoding.removesuffix('-sig').upper()}"
        raise failure(FileCode.ENCODING, message, place, "Save the file as UTF-8.") from None
    if "\0" in text[:64]:
        message = "the file holds NUL bytes: it is binary, or UTF-16 with no byte-order mark"
        raise failure(FileCode.ENCODING, message, Location(path), "Save the file as UTF-8.")
    return text


def read_text(path: Path, named_at: Location | None = None) -> str:
    """A file's text with LF line endings, however it was saved."""
    return decode(read_bytes(path, named_at), path).replace("\r\n", "\n").replace("\r", "\n")
