from odrgen.diagnostics.codes import Code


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
    UNKNOWN_KEY = "key-unknown", "A key is not one that odrgen knows in that place."
    MISSING_KEY = "key-missing", "A required key is absent."
    VALUE = "value-invalid", "A value is not of the kind or form that its key takes."
