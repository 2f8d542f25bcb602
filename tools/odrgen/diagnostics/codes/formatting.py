from odrgen.diagnostics.codes import Code


class FormatCode(Code):
    """Formatting"""

    COMMENT = "fmt-comment", "A comment has no named block to stay with."
    SYNTAX = "fmt-syntax", "A file's syntax cannot be told, or cannot be written in place."
    TARGET = "fmt-target", "A result would overwrite another result, or a file that was not named."
