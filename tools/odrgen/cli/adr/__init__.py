"""`adr`, the commands for decision records."""

import click

from odrgen.cli.lazy import LazyGroup, Row
from odrgen.cli.options import example

READ, CHECK, NAVIGATE, EDIT, GOVERN = "Read", "Check", "Navigate", "Edit", "Govern code"
RECOVER = "Recover"

COMMANDS = (
    Row("list", "adr.browsing", READ, "List the records.", "list_records"),
    Row("search", "adr.browsing", READ, "Find the records that hold some words."),
    Row("read", "adr.browsing", READ, "Show one record."),
    Row("validate", "adr.integrity", CHECK, "Tell rot from deliberate gaps."),
    Row("singletons", "adr.integrity", CHECK, "Show the records that nothing links."),
    Row("dead-links", "adr.integrity", CHECK, "Show the links that lead nowhere."),
    Row("reciprocity", "adr.integrity", CHECK, "Show one-sided supersessions."),
    Row("drift", "adr.integrity", CHECK, "Show where front matter and body links disagree."),
    Row("guard", "adr.integrity", CHECK, "Fail if an accepted decision was rewritten."),
    Row("neighbors", "adr.navigation", NAVIGATE, "Show the records near one."),
    Row("path", "adr.navigation", NAVIGATE, "Show how two records are linked."),
    Row("blast-radius", "adr.navigation", NAVIGATE, "Show all that depends on a record."),
    Row("export", "adr.navigation", NAVIGATE, "Print the graph as JSON, Mermaid, DOT, Turtle or OKF."),
    Row("propose", "adr.editing", EDIT, "Add a record, in the folder's own style."),
    Row("set-status", "adr.editing", EDIT, "Change a record's status."),
    Row("supersede", "adr.editing", EDIT, "State a supersession on both sides."),
    Row("rename", "adr.editing", EDIT, "Give a record a new id, and mend every reference."),
    Row("reconcile", "adr.editing", EDIT, "Fill `related` from the links in the body."),
    Row("okf-conformance", "adr.okf", EDIT, "Check against the Open Knowledge Format."),
    Row("migrate-okf", "adr.okf", EDIT, "Bring the records to the Open Knowledge Format."),
    Row("governs", "adr.governing", GOVERN, "Show the records that govern a file."),
    Row("audit", "adr.governing", GOVERN, "Check the records' invariants against the code."),
    Row("briefing", "adr.governing", GOVERN, "Gather what to know before a task."),
    Row("coverage", "adr.governing", GOVERN, "Show how much of the code is governed."),
    Row("scaffold-invariants", "adr.governing", GOVERN, "Suggest invariants for a record."),
    Row("install-hook", "adr.governing", GOVERN, "Validate and audit before each commit."),
    Row("mine", "adr.mining", RECOVER, "Find undocumented decisions in git history."),
    Row("verify", "adr.verifying", RECOVER, "Test the evidence that a record cites."),
    Row("tag", "adr.tagging", RECOVER, "Point to a record from the code that it is about."),
    Row("check-tags", "adr.tagging", RECOVER, "Find tags whose record is missing or superseded."),
    Row("check-workarounds", "adr.tagging", RECOVER, "Find workarounds whose marker is gone."),
)


@click.group(cls=LazyGroup, rows=COMMANDS, epilog=example("adr list --status accepted", "adr read ADR-12"))
def adr() -> None:
    """Work with decision records as they stand. No project is needed.

    The records are those under --root, else ADR_GRAPH_ROOT, else the project's, else the usual folders.
    """
