from odrgen.diagnostics.codes import Code


class OutputCode(Code):
    """Writing the output"""

    IN_THE_WAY = "output-in-the-way", "A file that odrgen did not generate has the name of one that it writes."
    UNKNOWN_MODULE = "output-unknown-module", "No accepted record declares the named module."
    UNKNOWN_GRAPH = "output-unknown-graph", "The project generates no graph of that name."
    PROJECT_EXISTS = "init-project-exists", "The folder already holds a project."


class GateCode(Code):
    """Gates"""

    CHANGED = "output-changed", "A generated file differs from what the inputs give."
    MISSING = "output-missing", "A file that the inputs give is not in the output folder."
    STALE = "output-stale", "A generated file is no longer given by the inputs."
    NO_OUTPUT = "output-absent", "A folder holds no class or shape files to check."
    MISPLACED = "graph-misplaced", "A statement is in a graph that must not hold its kind."
    UNDECLARED_TARGET = "graph-undeclared-target", "A shape targets a class that no class file declares."
    NOT_THE_UNION = "graph-not-the-union", "A derived file is not the union of the files it is made from."
    NO_EXEMPLARS = "exemplar-none", "No exemplar was named or found."
    UNTARGETED = "exemplar-untargeted", "No shape targets anything in an exemplar."
    NO_REPORT = "exemplar-no-report", "An exemplar has no expected report beside it."
    OTHER_RESULTS = "exemplar-other-results", "An exemplar's results are not those of its expected report."


class EngineCode(Code):
    """Running SHACL"""

    NETWORK = "shacl-network", "A SPARQL query in the shapes uses SERVICE or FROM."
    RECURSION = "shacl-recursion", "Shapes recur or nest more deeply than the SHACL engine follows."
    FAILED = "shacl-failed", "The SHACL engine cannot run the shapes."
