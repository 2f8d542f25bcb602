"""Diagnostic codes for reading and writing files, and for running git."""

from odrgen.base.codes import Code


class FileCode(Code):
    """Files"""

    MISSING = "file-missing", "A named file or folder does not exist."
    UNREADABLE = "file-unreadable", "A file cannot be read."
    TOO_LARGE = "file-too-large", "A file is past the size limit."
    ENCODING = "file-encoding", "A file is not text in an encoding that odrgen can tell."
    UNWRITABLE = "file-unwritable", "A file cannot be written; nothing was changed."
    LOCKED = "file-locked", "Another run is changing the files in a folder, so this one waits, or has given up."


class BaselineCode(Code):
    """The baseline"""

    CONFLICT = "baseline-conflict", "The baseline holds the markers of a merge conflict."
    DAMAGED = "baseline-damaged", "A line of the baseline is not a known gate, a known code and a subject."
    FORBIDDEN = "baseline-forbidden", "The baseline names a gate whose findings it can never excuse."
    PREVIEW = "baseline-preview", "The baseline cannot be updated from a run that counts proposed records."


class RecoveryCode(Code):
    """Runs that were cut short"""

    UNDONE = "change-undone", "A run was killed while it changed files, and they have been put back as they were."
    UNFINISHED = "change-unfinished", "A change to several files stopped midway, and could not be undone."


class GitCode(Code):
    """Git"""

    MISSING = "git-missing", "The git program cannot be run."
    NO_REPOSITORY = "git-no-repository", "A folder is not in a git repository."
    UNKNOWN_REVISION = "git-unknown-revision", "A revision names no commit in the repository."
    FAILED = "git-failed", "Git could not do what was asked of it."
