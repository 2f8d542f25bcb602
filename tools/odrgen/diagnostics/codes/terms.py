from odrgen.diagnostics.codes import Code


class TermCode(Code):
    """Terms"""

    PATH_INVALID = "term-path-invalid", "A declared path cannot be read."
    PATH_UNMATCHED = "term-path-unmatched", "A declared path matches nothing of the right kind."
    PATH_TAKEN = "term-path-taken", "Two declarations take over the same path."
    DECLARED_TWICE = "term-declared-twice", "Two live declarations give the same name."
    NAME_TAKEN = "term-name-taken", "A declared name is already the name of a top-level key."
    UNKNOWN = "term-unknown", "A reference names no term."
    KIND = "term-kind", "A declaration does not fit the kind of term that it names."
    NO_IDENTITY = "term-no-identity", "A class in a pattern or mapping record lacks its category or identity criterion."
    NO_STATUS = "term-no-status", "A record holds declarations but has no status."
    NO_SOURCE = "term-no-source", "Nothing says what a declared term means."
    CONFLICT = "term-conflict", "Sources disagree on a term's definition or datatype."
    RESOLUTION = "term-resolution", "A `[resolve]` names no source of its term, or repeats another."
    SCHEME = "term-scheme", "A scheme is empty, repeats a notation, or lacks a value that the schema allows."
    DICTIONARY_SHAPE = "dictionary-disagrees", "A dictionary row does not fit another row, or the schema."
    GLOSSARY_LINK = "glossary-link", "A glossary entry names a broader term that cannot be found."
