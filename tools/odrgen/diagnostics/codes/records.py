from odrgen.diagnostics.codes import Code


class RecordCode(Code):
    """Decision records"""

    FRONT_MATTER = "record-front-matter", "Front matter gives a field twice, or a value of the wrong kind."
    SKIPPED = "record-skipped", "A document among the records was not read as one."
    DUPLICATE_ID = "record-duplicate-id", "Two records of one register have the same id."
    DATE = "record-date", "A record's date is not a day of the calendar, or could be either of two."
    MODULE = "record-module", "A module's name cannot be part of a file name of its own."
    BLOCK = "record-block", "A fenced block marked `odr` is in a language that declares nothing."
    NUMBER = "record-number", "A heading in a log of records has no readable number."
    ID_MISMATCH = "record-id-mismatch", "A record's title and its file's name give different numbers."
    AMBIGUOUS = "record-ambiguous-reference", "A reference could mean any of several records."
