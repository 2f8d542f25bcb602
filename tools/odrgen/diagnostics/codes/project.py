from odrgen.diagnostics.codes import Code


class ProjectCode(Code):
    """The project file"""

    NOT_FOUND = "project-not-found", "There is no project file where one was looked for."
    POINTER = "project-pointer", "The `project` key of `[tool.odrgen]` is not a path alone, or leads in a circle."
    NAME_CLASH = "project-name-clash", "Two things in the project file would have the same name in the output."
