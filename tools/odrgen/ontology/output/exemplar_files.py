"""Finds the files in a folder of exemplars."""

from pathlib import Path


def turtle_under(folder: Path) -> list[Path]:
    """Return the exemplars and the expected reports in a folder, at any depth."""
    files = (path for path in folder.rglob("*") if path.suffix.lower() == ".ttl" and not path.name.startswith("."))
    return sorted((path for path in files if not path.is_dir()), key=Path.as_posix)
