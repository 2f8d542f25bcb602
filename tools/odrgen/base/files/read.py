"""Reads files as bytes or text, and turns each failure into a diagnostic."""

import codecs
import re
from pathlib import Path

from odrgen.base import unicode
from odrgen.base.codes.file_codes import FileCode
from odrgen.base.diagnostics import Location, OdrgenError, failure, shown

MEGABYTE = 1024 * 1024
SIZE_LIMIT = 64 * MEGABYTE

_RAW_BYTE = re.compile("[\udc80-\udcff]")
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def composed(name: str) -> str:
    """Return a file's name as text that is the same on every system, for output to cite.

    It is in NFC, since macOS may hand one back decomposed. A byte that is not UTF-8 is written as `%E9` is.
    """
    return name if name.isascii() else unicode.nfc(escape_raw_bytes(name))


def escape_raw_bytes(name: str) -> str:
    """Return a file's name with each byte that is not UTF-8 percent-encoded, so that the name can be written."""
    return _RAW_BYTE.sub(lambda match: f"%{ord(match[0]) & 0xFF:02X}", name)


def read_bytes(path: Path, named_at: Location | None = None, limit: int = SIZE_LIMIT) -> bytes:
    """Return a file's content. An error is located at `named_at`, where the user named the file, if that is given."""
    try:
        if path.stat().st_size > limit:
            raise too_large(path, limit, named_at)
        with path.open("rb", buffering=0) as file:
            return file.read()
    except (OSError, ValueError) as error:
        raise unreadable(path, error, named_at) from None


def too_large(path: Path, limit: int, named_at: Location | None = None) -> OdrgenError:
    """Return the error for a file that is past a limit of size."""
    message = f"{shown(path)} is larger than the limit of {limit // MEGABYTE} MB"
    return failure(FileCode.TOO_LARGE, message, named_at or Location(path), "Split it into smaller files.")


def unreadable(path: Path, error: OSError | ValueError, named_at: Location | None = None) -> OdrgenError:
    """Return the error for a file that could not be opened or read."""
    location = named_at or Location(path)
    if isinstance(error, FileNotFoundError):
        return failure(
            FileCode.MISSING, f"{shown(path)} does not exist", location, "Correct the path, or create the file."
        )
    message = f"cannot read {shown(path)}: {getattr(error, 'strerror', None) or error}"
    return failure(FileCode.UNREADABLE, message, location, "Name a file that you may read.")


def decode(content: bytes, path: Path, *, may_hold_nul: bool = False) -> str:
    """Decode bytes as UTF-8, or as their byte-order mark says. The mark is dropped; line endings are kept."""
    encoding = next((name for mark, name in _MARKS if content.startswith(mark)), "utf-8-sig")
    try:
        text = content.decode(encoding)
    except UnicodeDecodeError as error:
        location = Location(path, error.object.count(b"\n", 0, error.start) + 1)
        message = f"the byte 0x{error.object[error.start]:02X} is not {encoding.removesuffix('-sig').upper()}"
        raise failure(FileCode.ENCODING, message, location, "Save the file as UTF-8.") from None
    # UTF-16 gives a NUL within two characters, and no format that allows one can have it so early.
    if "\0" in text[: 2 if may_hold_nul else 64]:
        message = "the file holds NUL bytes: it is binary, or UTF-16 with no byte-order mark"
        raise failure(FileCode.ENCODING, message, Location(path), "Save the file as UTF-8.")
    return text


def read_text(path: Path, named_at: Location | None = None) -> str:
    """Return a file's text with LF line endings, however it was saved."""
    return plain_text(read_bytes(path, named_at), path)


def plain_text(content: bytes, path: Path) -> str:
    """Decode bytes as `decode` does, and give the text LF line endings."""
    return decode(content, path).replace("\r\n", "\n").replace("\r", "\n")
