"""Brings the pictures of records into the site: their image files, and their Mermaid diagrams."""

import base64
import hashlib
import re
from pathlib import Path
from urllib.parse import unquote

from odrgen.base.codes.front_codes import SiteCode
from odrgen.base.diagnostics import Location, OdrgenError, Problems, shortened, shown
from odrgen.base.files.read import MEGABYTE, read_bytes
from odrgen.records.reading.record import Record
from odrgen.site.mermaid import DrawingError, drawn
from odrgen.text.markup.source import Block, Span

_LARGEST_IMAGE = 20 * MEGABYTE
_DIGITS = 16
# How a file of each format starts, by the suffix that its copy gets.
_SIGNATURES = {
    "png": re.compile(rb"\x89PNG\r\n"),
    "jpg": re.compile(rb"\xff\xd8\xff"),
    "gif": re.compile(rb"GIF8[79]a"),
    "webp": re.compile(rb"RIFF....WEBP", re.DOTALL),
    "avif": re.compile(rb"....ftypavi[fs]", re.DOTALL),
}
_FORMATS = "Use a PNG, JPEG, GIF, WebP, AVIF or SVG file. If Git LFS holds it, run `git lfs pull`."
_EMBEDDED = re.compile(r"data:image/(?:png|jpeg|gif|webp|avif|svg\+xml);base64,[A-Za-z0-9+/=]+")
_ELSEWHERE = re.compile(r"//|[A-Za-z][A-Za-z0-9+.-]+:")


class Pictures:
    """Gives the `src` of each picture, collects the files that they need, and warns of those that cannot be shown.

    An SVG becomes a `data:` address and no file. A browser runs no script of an SVG in an `<img>`, but would run it if
    the file were opened at an address of the site.
    """

    def __init__(self, project_folder: Path, problems: Problems) -> None:
        self.files: dict[str, bytes] = {}
        self._project_folder, self._problems = project_folder.resolve(), problems

    def image(self, record: Record, image: Span) -> str | None:
        """Return the `src` for an image of a record, or None if it is remote or cannot be shown."""
        target, location = image.target.strip(), Location(record.location.path, image.line)
        if _EMBEDDED.fullmatch(target):
            return target
        if not target or _ELSEWHERE.match(target) or not (path := self._file(record, target, location)):
            return None
        try:
            content = read_bytes(path, location, _LARGEST_IMAGE)
        except OdrgenError as error:
            self._warn(
                target, f"is left out: {error.diagnostics[0].message}", location, "Use a smaller, readable file."
            )
            return None
        if suffix := next((suffix for suffix, start in _SIGNATURES.items() if start.match(content)), None):
            name = f"assets/image-{hashlib.sha256(content).hexdigest()[:_DIGITS]}.{suffix}"
            self.files[name] = content
            return f"../{name}"
        if path.suffix.lower() == ".svg" and b"<svg" in content:
            # Git may check a text file out with either line ending.
            return _svg_address(content.replace(b"\r\n", b"\n"))
        self._warn(target, "is not a picture that browsers show", location, _FORMATS)
        return None

    def diagram(self, record: Record, block: Block) -> tuple[str, int] | None:
        """Return the `src` and the width for a block of Mermaid, or None if it cannot be drawn."""
        location = Location(record.location.path, block.line)
        try:
            svg, width = drawn(block.text)
        except ImportError:
            message = "a Mermaid diagram is shown as its source, because no renderer is installed"
            remedy = "For pictures, install the mermaid extra: in a checkout, `uv tool install '.[mermaid]'`."
            self._problems.warn(SiteCode.NO_MERMAID, message, location, remedy, cause=SiteCode.NO_MERMAID)
        except DrawingError as error:
            message = f"this Mermaid diagram cannot be drawn: {shortened(str(error), 200)}"
            self._problems.warn(SiteCode.MERMAID, message, location, "Correct it. Until then its source is shown.")
        else:
            return _svg_address(svg.encode()), width
        return None

    def _file(self, record: Record, target: str, location: Location) -> Path | None:
        """Return the real path of an image, if that is a file inside the record's repository."""
        name = re.split("[?#]", target)[0].replace("\\", "/")
        folder = record.location.path.parent.resolve()
        top = self._top(record)
        # A path that starts with a slash is from the repository's root, or from that of the documentation within it.
        starts = [start for start in (folder, *folder.parents) if start.is_relative_to(top)][::-1]
        try:
            spellings = (unquote(name).lstrip("/"), name.lstrip("/"))
            paths = [
                (start / text).resolve() for start in (starts if name[:1] == "/" else [folder]) for text in spellings
            ]
            inside = [path for path in paths if path.is_relative_to(top)]
            if file := next(filter(Path.is_file, inside), None):
                return file
        except (OSError, ValueError, RuntimeError):  # A name that the system refuses, or a loop of symbolic links.
            paths = inside = []
        if paths and not inside:
            remedy = f"Only files under {shown(top)} are published. Copy it there, and not as a symbolic link."
            self._warn(target, "is outside the repository", location, remedy)
        else:
            self._warn(target, "does not exist", location, "Correct the path, or add the file.")
        return None

    def _top(self, record: Record) -> Path:
        """Return the folder that a record may take images from: its git repository, else its project or its root."""
        root = record.root.path.resolve()
        root = root if root.is_dir() else root.parent
        fallback = self._project_folder if root.is_relative_to(self._project_folder) else root
        return next((folder for folder in (root, *root.parents) if (folder / ".git").exists()), fallback)

    def _warn(self, target: str, fault: str, location: Location, remedy: str) -> None:
        self._problems.warn(SiteCode.IMAGE, f"the image {shortened(target, 120)!r} {fault}", location, remedy)


def _svg_address(svg: bytes) -> str:
    return f"data:image/svg+xml;base64,{base64.b64encode(svg).decode()}"
