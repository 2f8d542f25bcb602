"""Every command, in the order of `--help`. A command's module is imported only when it is run."""

from odrgen.cli.lazy import Row

START, BUILD, CHECK, DATA, ASK, RDF = "Start", "Build", "Check", "Documents", "Ask", "Any RDF"

RECORDS = "Records"

COMMANDS = (
    Row("init", "starting", START, "Start a project, with a CI workflow."),
    Row("project-schema", "project_schema", START, "Print the JSON Schema of the project file, for editors."),
    Row("emit", "emitting", BUILD, "Write the whole ontology."),
    Row("emit-foundation", "emitting", BUILD, "Write the ontology header."),
    Row("emit-vocabularies", "emitting", BUILD, "Write the SKOS schemes and concepts."),
    Row("emit-module", "emitting", BUILD, "Write one module's three files."),
    Row("emit-shapes", "emitting", BUILD, "Write the SHACL shapes."),
    Row("emit-annotations", "emitting", BUILD, "Write the advisory annotations."),
    Row("emit-decisions", "emitting", BUILD, "Write the graph of the decision records."),
    Row("emit-profile", "emitting", BUILD, "Write what one form changes in the shapes."),
    Row("compose", "emitting", BUILD, "Write the derived graphs, or print the one for validation."),
    Row("site", "publishing", BUILD, "Write a static site to browse the ontology and its records."),
    Row("check", "checking", CHECK, "Run every gate."),
    Row("ci-byte-identity", "checking", CHECK, "Check that the output is what the inputs give."),
    Row("ci-three-graph", "checking", CHECK, "Check that classes, shapes and annotations are apart."),
    Row("ci-profile-contract", "checking", CHECK, "Check that profiles keep to the base and bind every question."),
    Row("validate-exemplar", "checking", CHECK, "Check exemplars against their expected reports."),
    Row("validate", "documents", DATA, "Judge JSON, YAML or RDF documents by the shapes."),
    Row("lift", "documents", DATA, "Print a JSON document as Turtle."),
    Row("explain", "asking", ASK, "Show who decided a term, and where its meaning comes from."),
    Row("query", "asking", ASK, "Run SPARQL over the whole output."),
    Row("adr", "adr", RECORDS, "List, check, edit and recover decision records."),
    Row("doc", "doc", RECORDS, "Parse and classify documents."),
    Row("mcp", "serving", RECORDS, "Serve the records and the ontology to agents, over stdio."),
    Row("vocabulary", "vocabulary", RECORDS, "Print the vocabulary of the decisions graph, or its shapes."),
    Row("fmt", "formatting", RDF, "Rewrite RDF files canonically."),
    Row("diff", "diff", RDF, "Compare graphs by meaning, and mark what breaks users."),
    Row("hash", "hashing", RDF, "Print the SHA-256 of each graph's RDFC-1.0 form.", "hash_files"),
)
