from odrgen.diagnostics.codes import Code


class CheckCode(Code):
    """Checking the ontology"""

    UNKNOWN_GATE = "gate-unknown", "No gate has the name that `--only` or the project file gives."
    UNKNOWN_CONSTRUCT = "gate-unknown-construct", "An entry in the list of banned constructs names nothing."
    REDECLARED = "ontology-redeclared", "A term is declared in more than one place."
    NO_LABEL = "ontology-no-label", "A declared term has no label."
    NO_DEFINITION = "ontology-no-definition", "A declared term has no definition."
    UNDEFINED_GENERATED = "ontology-undefined-generated", "Some generated terms have no definition."
    DANGLING = "ontology-dangling", "One of the project's own IRIs is used, but never described."
    CLASS_CYCLE = "ontology-class-cycle", "A class is its own ancestor."
    MIXED_PROPERTY = "ontology-mixed-property", "A property is both a datatype property and an object property."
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
