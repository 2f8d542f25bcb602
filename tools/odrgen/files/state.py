"""The user's private folder, where runs keep their lock and their journal."""

import errno
import os
import stat
import tempfile
from contextlib import suppress
from pathlib import Path


def state_folder(*, create: bool) -> Path:
    """In the temporary folder; or in the home folder, if someone else has taken the name there."""
    user = os.getuid() if hasattr(os, "getuid") else None
    for place in (_in_temporary_folder, _in_home):
        with suppress(OSError, RuntimeError):
            folder = place(user)
            if create:
                folder.mkdir(0o700, parents=True, exist_ok=True)
            if _is_private(folder.lstat(), user):
                return folder
    raise OSError(errno.EACCES, "neither it nor the home folder can hold a private folder for odrgen's lock")


def _in_temporary_folder(user: int | None) -> Path:
    return Path(tempfile.gettempdir(), "odrgen-state" if user is None else f"odrgen-state-{user}")


def _in_home(_user: int | None) -> Path:
    return Path.home() / ".local" / "state" / "odrgen"


def _is_private(status: os.stat_result, user: int | None) -> bool:
    """A journal names files to replace, so nobody else may be able to write one. Windows gives each user a folder."""
    return stat.S_ISDIR(status.st_mode) and (user is None or (status.st_uid == user and not status.st_mode & 0o022))
