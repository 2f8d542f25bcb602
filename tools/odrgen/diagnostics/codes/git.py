from odrgen.diagnostics.codes import Code


class GitCode(Code):
    """Git"""

    MISSING = "git-missing", "The git program cannot be run."
    NO_REPOSITORY = "git-no-repository", "A folder is not in a git repository."
    UNKNOWN_REVISION = "git-unknown-revision", "A revision names no commit in the repository."
    FAILED = "git-failed", "Git could not do what was asked of it."
