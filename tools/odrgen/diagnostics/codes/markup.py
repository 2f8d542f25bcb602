from odrgen.diagnostics.codes import Code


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
