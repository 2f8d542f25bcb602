"""Every command, in the order of `--help`. A command's module is imported only when it is run."""

from odrgen.cli.lazy_group import CommandRow

START, BUILD, CHECK, DATA, ASK, RDF = "Start", "Build", "Check", "Documents", "Ask", "Any RDF"
RECORDS = "Records"

COMMANDS = (
    CommandRow("init", "start_commands", START, "Start a project, with a CI workflow."),
    CommandRow("terms", "terms_command", START, "Give every path a short, lasting name, in the term map."),
    CommandRow("project-schema", "start_commands", START, "Print the JSON Schema of the project file, for editors."),
    CommandRow("emit", "emit_commands", BUILD, "Write the whole ontology."),
    CommandRow("emit-foundation", "emit_commands", BUILD, "Write the ontology header."),
    CommandRow("emit-vocabularies", "emit_commands", BUILD, "Write the SKOS schemes and concepts."),
    CommandRow("emit-module", "emit_commands", BUILD, "Write one module's three files."),
    CommandRow("emit-shapes", "emit_commands", BUILD, "Write the SHACL shapes."),
    CommandRow("emit-annotations", "emit_commands", BUILD, "Write the advisory annotations."),
    CommandRow("emit-decisions", "emit_commands", BUILD, "Write the graph of the decision records."),
    CommandRow("emit-profile", "emit_commands", BUILD, "Write what one profile changes in the shapes."),
    CommandRow("emit-exemplar-reports", "gate_commands", BUILD, "Write the exemplars' expected reports."),
    CommandRow("compose", "emit_commands", BUILD, "Write the derived graphs, or print the one for validation."),
    CommandRow("site", "site_command", BUILD, "Write a static site to browse the ontology and its records."),
    CommandRow("release", "release_command", BUILD, "Freeze this version of the ontology, with its changes."),
    CommandRow("check", "gate_commands", CHECK, "Run every gate."),
    CommandRow("ci-byte-identity", "gate_commands", CHECK, "Check that the output is what the inputs give."),
    CommandRow("ci-three-graph", "gate_commands", CHECK, "Check that classes, shapes and annotations are apart."),
    CommandRow(
        "ci-profile-contract", "gate_commands", CHECK, "Check that profiles keep to the base and bind every question."
    ),
    CommandRow("ci-dup-declaration", "gate_commands", CHECK, "Check that each term is declared once."),
    CommandRow("validate-exemplar", "gate_commands", CHECK, "Check exemplars against their expected reports."),
    CommandRow("validate", "validate_command", DATA, "Judge JSON, YAML or RDF documents by the shapes."),
    CommandRow("lift", "lift_commands", DATA, "Print JSON documents as RDF."),
    CommandRow("lower", "lift_commands", DATA, "Print the JSON document that some RDF describes."),
    CommandRow("explain", "ask_commands", ASK, "Show who decided a term, and where its meaning comes from."),
    CommandRow("query", "ask_commands", ASK, "Run SPARQL over the whole output."),
    CommandRow("adr", "adr", RECORDS, "List, check, edit and recover decision records."),
    CommandRow("doc", "doc_commands", RECORDS, "Parse and classify documents."),
    CommandRow("mcp", "mcp_command", RECORDS, "Serve the records and the ontology to agents, over stdio."),
    CommandRow(
        "vocabulary", "vocabulary_command", RECORDS, "Print the vocabulary of the decisions graph, or its shapes."
    ),
    CommandRow("fmt", "fmt_command", RDF, "Rewrite RDF files canonically."),
    CommandRow("diff", "diff_command", RDF, "Compare graphs by meaning, and mark what breaks users."),
    CommandRow("hash", "hash_command", RDF, "Print the SHA-256 of each graph's RDFC-1.0 form.", "hash_files"),
)
