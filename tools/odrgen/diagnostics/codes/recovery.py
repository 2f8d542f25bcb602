from odrgen.diagnostics.codes import Code


class RecoveryCode(Code):
    """Runs that were cut short"""

    UNDONE = "change-undone", "A run was killed while it changed files, and they have been put back as they were."
    UNFINISHED = "change-unfinished", "A change to several files stopped midway, and could not be undone."
