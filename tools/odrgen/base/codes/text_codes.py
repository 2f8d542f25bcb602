"""Diagnostic codes for text formats: JSON, YAML, TOML, markup and tables."""

from odrgen.base.codes import Code


class SyntaxCode(Code):
    """JSON, YAML and TOML"""

    JSON = "json-syntax", "A file is not valid JSON."
    YAML = "yaml-syntax", "A file or its front matter is not valid YAML, or uses YAML that has no plain value."
    TOML = "toml-syntax", "A file or block is not valid TOML."
    DUPLICATE_KEY = "duplicate-key", "A key is given twice, so one of its values would be lost."
    NUMBER = "number-unusable", "A number is not finite, or is past the limit on digits or exponent."
    SURROGATE = "lone-surrogate", "A string holds half of a UTF-16 surrogate pair, which is no character."
    TOO_DEEP = "nesting-too-deep", "Values are nested past the limit."
    ALIAS = "yaml-alias", "A YAML alias names no anchor, contains itself, or expands past the limit."
    NOT_JSON = "value-not-json", "A Python value has a part that JSON cannot hold."
    UNKNOWN_KEY = "key-unknown", "A key is not one that odrgen knows in that place."
    MISSING_KEY = "key-missing", "A required key is absent."
    VALUE = "value-invalid", "A value is not of the kind or form that its key takes."


class MarkupCode(Code):
    """Markdown, HTML, reStructuredText and AsciiDoc"""

    ENCODING = "markup-encoding", "A document is not UTF-8, and was read as Windows-1252."
    LIMIT = "markup-limit", "Part of a document is too long or too deeply nested to parse, and is kept as it is."
    SYNTAX = "markup-syntax", "Part of a document breaks the rules of its markup, and is kept as it is."
    FRONT_MATTER_BROKEN = "front-matter-broken", "A document's front matter cannot be read."
    FRONT_MATTER_ABSENT = "front-matter-absent", "A document has neither front matter nor attributes."
    NO_TITLE = "title-absent", "A document has no title."
    SKIPPED_LEVEL = "heading-level-skipped", "A heading is more than one level below the one before it."
    UNRESOLVED_LINK = "link-unresolved", "A local link or image leads to no file, or to no place in its own file."


class TableCode(Code):
    """Glossaries, data dictionaries and term maps"""

    FORMAT = "table-format", "A glossary or dictionary is not in a format that odrgen reads, or is damaged."
    ENCODING = "table-encoding-guessed", "A table is not UTF-8, and was read as Windows-1252."
    HEADER = "table-header", "A table has no header row that odrgen knows, or names a column twice."
    SKIPPED = "table-skipped", "Part of a file is not a table of entries, and was not read."
    UNKNOWN_COLUMN = "table-column-unknown", "A column is not one that odrgen knows, so it has no effect."
    HIDDEN = "table-hidden", "A hidden sheet or row of a workbook was read like the others."
    CONFLICT = "table-conflict-markers", "A table holds the markers of an unfinished git merge."
    UNENFORCED = "table-unenforced", "A dictionary states a constraint that the shapes do not enforce."
    AMBIGUOUS = "table-ambiguous", "A cell or a column can be read in two ways."
    UNRESOLVED = "table-unresolved", "A glossary's cell names no IRI or entry, and is only kept as text."
    QUOTE = "table-quote", "A quoted cell is not closed."
    SURPLUS = "table-surplus-cells", "A row has more cells than the header has columns."
    CELL = "table-cell", "A cell does not hold what its column needs."
    DUPLICATE = "table-duplicate", "A term or path is listed twice, with different content."
    LANGUAGE = "table-language", "A language is neither a language tag nor a name that odrgen knows."
    TYPE = "table-type", "A type is not one that odrgen knows."
    CARDINALITY = "table-cardinality", "A cardinality cannot be read, or contradicts its row."
    UNEDITABLE = "table-uneditable", "Rows cannot be added to a table without a risk to what it holds."
    PATH = "table-path", "A dictionary path cannot be read."
