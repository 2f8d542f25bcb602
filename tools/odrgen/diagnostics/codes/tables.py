from odrgen.diagnostics.codes import Code


class TableCode(Code):
    """Glossaries and data dictionaries"""

    FORMAT = "table-format", "A glossary or dictionary is not in a format that odrgen reads, or is damaged."
    ENCODING = "table-encoding-guessed", "A table is not UTF-8, and was read as Windows-1252."
    HEADER = "table-header", "A table has no header row that odrgen knows, or names a column twice."
    SKIPPED = "table-skipped", "Part of a file is not a table of entries, and was not read."
    QUOTE = "table-quote", "A quoted cell is not closed."
    SURPLUS = "table-surplus-cells", "A row has more cells than the header has columns."
    CELL = "table-cell", "A cell does not hold what its column needs."
    DUPLICATE = "table-duplicate", "A term or path is listed twice, with different content."
    LANGUAGE = "table-language", "A language is neither a language tag nor a name that odrgen knows."
    TYPE = "table-type", "A type is not one that odrgen knows."
    CARDINALITY = "table-cardinality", "A cardinality cannot be read, or contradicts its row."
    PATH = "table-path", "A dictionary path cannot be read."
