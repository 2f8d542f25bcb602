from odrgen.diagnostics.codes import Code


class OversightCode(Code):
    """Governing code"""

    CODE_PATHS = "code-paths", "A record's `code_paths` is not a list of globs, or matches nothing where it must."
    REQUIREMENTS = "requirements-block", "A record's block of requirements is malformed."
    OUTSIDE = "outside-repository", "A path leads out of the repository."
    HOOK_EXISTS = "hook-exists", "Another pre-commit hook is in the way."
    HOOKS_ELSEWHERE = "hooks-elsewhere", "The folder of hooks is not this repository's own."
