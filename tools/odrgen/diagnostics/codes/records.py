from odrgen.diagnostics.codes import Code


class RecordCode(Code):
    """Decision records"""

    FRONT_MATTER = "record-front-matter", "Front matter is not closed, or is not keys with values of the right kind."
    SKIPPED = "record-skipped", "A Markdown file among the records was not read as one."
    DUPLICATE_ID = "record-duplicate-id", "Two records of one register have the same id."
    DATE = "record-date", "A record's date is not a day of the calendar, or could be either of two."
    MODULE = "record-module", "A module's name cannot be part of a file name of its own."
    BLOCK = "record-block", "A fenced block marked `odr` is in a language that declares nothing."
    TOO_DEEP = "record-too-deep", "Lists or quotations are nested past the limit."
