from odrgen.diagnostics.codes import Code


class SchemaCode(Code):
    """JSON Schema"""

    BAD_VALUE = "schema-bad-value", "A keyword has a value that JSON Schema does not allow."
    DRAFT = "schema-draft", "`$schema` does not name a draft from 4 to 2020-12."
    DANGLING_REF = "schema-dangling-ref", "A reference leads to nothing."
    REMOTE_REF = "schema-remote-ref", "A reference is a URL or an absolute path, which odrgen does not follow."
    REF_LOOP = "schema-ref-loop", "References lead back to where they began without descending into the data."
    DUPLICATE_ID = "schema-duplicate-id", "A reference names an `$id` or anchor that different subschemas claim."
    UNKNOWN_KEYWORD = "schema-unknown-keyword", "A key is no keyword of JSON Schema, so it constrains nothing."
    IGNORED_KEYWORD = "schema-ignored-keyword", "JSON Schema gives a keyword no effect where it stands."
    UNCHECKED = "schema-unchecked", "The shapes cannot enforce a format, a pattern or a dynamic reference exactly."
