"""Diagnostic codes for the compiler's inputs: the project file, schemas, declarations, terms and profiles."""

from odrgen.base.codes import Code


class ProjectCode(Code):
    """The project file"""

    NOT_FOUND = "project-not-found", "There is no project file where one was looked for."
    POINTER = "project-pointer", "The `project` key of `[tool.odrgen]` is not a path alone, or leads in a circle."
    NAME_CLASH = "project-name-clash", "Two things in the project file would have the same name in the output."
    UNEDITABLE = "project-uneditable", "A key cannot be added to the project file without changing something else."


class SchemaCode(Code):
    """JSON Schema"""

    BAD_VALUE = "schema-bad-value", "A keyword has a value that JSON Schema does not allow."
    BAD_ANNOTATION = "schema-bad-annotation", "An annotation, such as `description`, has a value of the wrong type."
    NO_DEFINITIONS = "schema-no-definitions", "An OpenAPI document names no schemas, so it gives no terms."
    DRAFT = "schema-draft", "`$schema` does not name a draft from 4 to 2020-12."
    DANGLING_REF = "schema-dangling-ref", "A reference leads to nothing."
    REMOTE_REF = "schema-remote-ref", "A reference is a URL or an absolute path for which no local file is found."
    REF_LOOP = "schema-ref-loop", "References lead back to where they began without descending into the data."
    DUPLICATE_ID = "schema-duplicate-id", "A reference names an `$id` or anchor that different subschemas claim."
    UNKNOWN_KEYWORD = "schema-unknown-keyword", "A key is no keyword of JSON Schema, so it constrains nothing."
    IGNORED_KEYWORD = "schema-ignored-keyword", "JSON Schema gives a keyword no effect where it stands."
    UNCHECKED = "schema-unchecked", "The shapes cannot enforce a format, a pattern or a dynamic reference exactly."
    UNPORTABLE_PATTERN = "schema-unportable-pattern", "A pattern has no form that every SHACL engine reads alike."


class DeclarationCode(Code):
    """Declarations"""

    NAME = "declaration-name", "A declared name is not a letter followed by letters, digits, `_` and `-`."
    REPEATED = "declaration-repeated", "One record declares the same name twice."
    UNREAD = "declaration-unread", "A block that looks like `toml odr` or `turtle odr` is not read as one."
    GRAPH = "declaration-graph", "A `turtle odr` block does not name the graph that it adds to."
    UNPORTABLE_PATTERN = "declaration-unportable-pattern", "A pattern has no form that every SHACL engine reads alike."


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
    OUTSIDE = "term-outside", "A declaration would redefine or deprecate a term of another vocabulary."
    REPLACEMENT = "term-replacement", "A term is replaced by itself, or by another kind of term."
    RETIRED = "term-retired", "A declaration in force refers to a term that a record has retired."
    DICTIONARY_SHAPE = "dictionary-disagrees", "A dictionary row does not fit another row, or the schema."
    GLOSSARY_LINK = "glossary-link", "A glossary entry names a broader term that cannot be found."


class MapCode(Code):
    """The term map"""

    NAME = "map-name", "A cell holds neither a name nor a prefixed name."
    REPEATED = "map-repeated", "Two rows give one path different names."
    MERGE = "map-merge", "One name is given to things that cannot be one term."
    NO_PATHS = "map-no-paths", "The project has no schema or dictionary, so a term map has nothing to name."
    IN_THE_WAY = "map-in-the-way", "A `terms.csv` exists that the project does not name as its term map."
    NO_ROW = "map-no-row", "A path has no row."
    GONE = "map-path-gone", "A row's path is no longer in the schema, the dictionary or any profile."
    IDLE_CELL = "map-idle-cell", "A cell names a property, class or scheme that its path does not have."
    EMPTY_CELL = "map-empty-cell", "A path has a property, class or scheme that its row does not name."
    KEPT = "map-name-kept", "A new row keeps a generated name, because the project's own files use it."


class AdoptionCode(Code):
    """Hand-written ontologies"""

    NO_FILES = "ontology-no-files", "A folder of ontologies, imports or shapes holds no RDF file."
    IN_OUTPUT = "ontology-in-output", "A hand-written file is inside the output folder."
    ENCODED = "ontology-iris-encoded", "IRIs with brackets or spaces were percent-encoded."
    NAMED_GRAPHS = "ontology-named-graphs", "A file's named graphs were merged."
    TWO_SYNTAXES = "ontology-two-syntaxes", "One ontology is given in two syntaxes, with different statements."
    REDECLARED = "ontology-declared-anew", "A record declares anew what a hand-written or imported file declares."
    VERSION = "ontology-version", "A hand-written header and the project file give different versions."


class ProfileCode(Code):
    """Profiles and documents"""

    UNKNOWN = "profile-unknown", "The project has no profile of that name."
    FAULT = "document-fault", "A document breaks a constraint. It is the title of a `validate --format github` note."
    NO_SCHEMA = "profile-no-schema", "A profile or a JSON document needs a schema, and the project has none."
    UNKNOWN_DEFINITION = "definition-unknown", "`--as` names no definition of the schema, or several."
    UNCONSTRAINED = "document-unconstrained", "The root describes no document, so a definition must be chosen."
    OVERLAY = "profile-overlay", "An overlay is not a JSON object."
    BASE = "document-base", "The base is not an absolute IRI without a fragment."
    LEFT_OUT = "lift-left-out", "A plain lift leaves out keys that the schema does not name, or values that do not fit."
    ROOT = "lower-root", "The RDF has no root, or several."
    CYCLE = "lower-cycle", "A node contains itself."
    TOO_LARGE = "lower-limit", "The document would be nested too deep, or would repeat too many values."
    UNPLACED = "lower-unplaced", "Statements have no place in the document."
    OUTSIDE = "lower-outside", "The chosen root does not lead to some statements."
    ARRANGED = "lower-arranged", "The RDF does not say where values go in a tuple or in nested arrays."
    GUESSED = "lower-guessed", "Several keys have one property, and the RDF does not say which holds a value."
