"""Diagnostic codes for the compiler's output: writing it, checking it and querying it."""

from odrgen.base.codes import Code


class OutputCode(Code):
    """Writing the output"""

    IN_THE_WAY = "output-in-the-way", "A file that odrgen did not generate has the name of one that it writes."
    UNKNOWN_MODULE = "output-unknown-module", "No accepted record declares the named module."
    UNKNOWN_GRAPH = "output-unknown-graph", "The project generates no graph of that name."
    PROJECT_EXISTS = "init-project-exists", "The folder already holds a project."
    INPUT_OUTSIDE = "init-input-outside", "A new project reads a file outside its own folder."


class GateCode(Code):
    """Gates"""

    CHANGED = "output-changed", "A generated file differs from what the inputs give."
    MISSING = "output-missing", "A file that the inputs give is not in the output folder."
    STALE = "output-stale", "A generated file is no longer given by the inputs."
    OTHER_FORMAT = "output-format-moved", "The output was written in another version of the output format."
    NO_OUTPUT = "output-absent", "A folder holds no class or shape files to check."
    MISPLACED = "graph-misplaced", "A statement is in a graph that must not hold its kind."
    UNDECLARED_TARGET = "graph-undeclared-target", "A shape targets a class that no class file declares."
    NOT_THE_UNION = "graph-not-the-union", "A derived file is not the union of the files it is made from."
    NO_EXEMPLARS = "exemplar-none", "No exemplar was named or found."
    UNTARGETED = "exemplar-untargeted", "No shape targets anything in an exemplar."
    NO_REPORT = "exemplar-no-report", "An exemplar has no expected report beside it."
    OTHER_RESULTS = "exemplar-other-results", "An exemplar's results are not those of its expected report."


class ReleaseCode(Code):
    """Releases"""

    VERSION_NAME = "release-version-name", "A version cannot be the name of a folder on every system."
    TOO_SMALL = "release-version-too-small", "A semantic version says less than the changes call for."
    NOT_LATER = "release-version-not-later", "A semantic version is not greater than that of the last release."
    OTHER_SCHEME = "release-version-scheme", "A version that is not semantic follows one that is."
    SAME_IRI = "release-version-iri-taken", "An earlier release has the same version IRI."
    OTHER_VERSION = "release-header-version", "A hand-written header gives another version than the project file."
    OTHER_PRIOR = "release-prior-version", "A hand-written `owl:priorVersion` does not name the last release."
    DIFFERS = "release-differs", "The ontology differs from the release of the same version."
    EDITED = "release-edited", "A frozen file has been changed, removed or added."
    UNREADABLE = "release-unreadable", "A release's own description is damaged, or in a later format."
    GONE = "release-gone", "A release that a later one follows has been removed."
    PREVIEW = "release-of-preview", "An ontology that counts proposed records cannot be released."
    NO_RDFXML = "release-no-rdfxml", "RDF/XML cannot hold the ontology, so that one download is left out."


class CheckCode(Code):
    """Checking the ontology"""

    UNKNOWN_GATE = "gate-unknown", "No gate has the name that `--only` or the project file gives."
    UNKNOWN_CONSTRUCT = "gate-unknown-construct", "An entry in the list of banned constructs names nothing."
    REDECLARED = "ontology-redeclared", "A term is declared in more than one place."
    NO_LABEL = "ontology-no-label", "A declared or adopted term has no label."
    NO_DEFINITION = "ontology-no-definition", "A declared or adopted term has no definition."
    UNDEFINED_GENERATED = "ontology-undefined-generated", "Some generated terms have no definition."
    DANGLING = "ontology-dangling", "One of the project's own IRIs is used, but never described."
    UNKNOWN_OUTSIDE = (
        "ontology-unknown-outside-term",
        "A term is not among those that its imported or well-known vocabulary is known to have.",
    )
    MISCAST_OUTSIDE = "ontology-outside-term-kind", "Another vocabulary's class is used as a property, or the reverse."
    CLASS_CYCLE = "ontology-class-cycle", "A class is its own ancestor."
    MIXED_PROPERTY = "ontology-mixed-property", "A property is of two kinds: object, datatype or annotation."
    KIND_CLASH = "ontology-property-kind-clash", "A property is under, or equivalent to, one of another kind."
    UNSATISFIABLE = "ontology-unsatisfiable-class", "A class can have no member."
    TWO_VERSIONS = "ontology-two-version-iris", "An ontology has more than one version IRI."
    SHAPE_RESULT = "ontology-shape-result", "A term breaks one of the project's own shapes for its ontology."
    BANNED = "ontology-banned", "The output uses a construct that the project bans."
    UNRESOLVED_SOURCE = "citation-unresolved", "A `dct:source` into the records names no section of one."
    SOURCE_NOT_IN_FORCE = "citation-not-in-force", "A `dct:source` cites a record that is not in force."
    IDLE_RULE = "rule-without-effect", "A rule of a pattern record declares nothing, and is not cited or deferred."
    SKOS_KINDS = "skos-disjoint-kinds", "Something is more than one of concept, scheme and collection."
    SKOS_LABELS = "skos-label-clash", "A label has two roles, or a language has two preferred labels."
    SKOS_RELATIONS = "skos-relation-clash", "Two concepts are linked in ways that exclude each other."
    SKOS_NOTATION = "skos-shared-notation", "Two concepts of one scheme have the same notation."
    SKOS_CYCLE = "skos-broader-cycle", "A concept is broader than itself."
    ILL_FORMED = "shacl-ill-formed", "A shape breaks a syntax rule of SHACL."
    UNKNOWN_SHACL = "shacl-unknown-property", "A shape uses a property that SHACL does not have."
    OUTSIDE_SCHEME = "profile-outside-scheme", "A profile admits a value that the property's own scheme lacks."
    WIDENED = "profile-widened", "A profile adds to a list a value that the base admits only in other cases."
    SEVERITY_LOWERED = "profile-severity-lowered", "A profile's shape is less severe than the one that it replaces."
    KEY_REMOVED = "profile-key-removed", "A profile forbids an identity key, or no longer requires or constrains it."
    UNBOUND_QUESTION = "profile-unbound-question", "No shape carries a profile's question, or its key is unknown."
    TWO_PROFILES = "exemplar-two-profiles", "An exemplar names more than one profile."


class InquiryCode(Code):
    """Queries, explanations and competency questions"""

    FAILED = "query-failed", "A query can be read, but not evaluated."
    TOO_MANY_ROWS = "query-too-many-rows", "A query's answer is past the limit on rows."
    UNKNOWN_TERM = "explain-unknown-term", "The ontology has no term of that name, IRI or path."
    AMBIGUOUS_TERM = "explain-ambiguous-term", "A name or a path fits several terms."
    UNKNOWN_EXEMPLAR = "question-unknown-exemplar", "A competency question names no one exemplar of the project."
    MISFIT = "question-misfit", "A competency question expects an answer of a form that its query cannot give."
    OTHER_ANSWER = "question-other-answer", "A competency question's answer is not the one that its record expects."
