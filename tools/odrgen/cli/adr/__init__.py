"""`adr`, the commands for decision records."""

import click

from odrgen.cli.lazy_group import CommandRow, LazyGroup
from odrgen.cli.shared_options import example

READ, CHECK, NAVIGATE, EDIT, GOVERN = "Read", "Check", "Navigate", "Edit", "Govern code"
RECOVER = "Recover"

COMMANDS = (
    CommandRow("list", "adr.read_commands", READ, "List the records.", "list_records"),
    CommandRow("search", "adr.read_commands", READ, "Find records by words or a question.", "search_command"),
    CommandRow("read", "adr.read_commands", READ, "Show one record."),
    CommandRow("validate", "adr.integrity_commands", CHECK, "Tell rot from deliberate gaps."),
    CommandRow("singletons", "adr.integrity_commands", CHECK, "Show the records that nothing links."),
    CommandRow("dead-links", "adr.integrity_commands", CHECK, "Show the links that lead nowhere."),
    CommandRow("reciprocity", "adr.integrity_commands", CHECK, "Show one-sided supersessions."),
    CommandRow("drift", "adr.integrity_commands", CHECK, "Show where front matter and body links disagree."),
    CommandRow(
        "guard", "adr.integrity_commands", CHECK, "Fail if an accepted decision was rewritten.", "guard_command"
    ),
    CommandRow("neighbors", "adr.navigation_commands", NAVIGATE, "Show the records near one."),
    CommandRow("path", "adr.navigation_commands", NAVIGATE, "Show how two records are linked."),
    CommandRow("blast-radius", "adr.navigation_commands", NAVIGATE, "Show all that depends on a record."),
    CommandRow("export", "adr.navigation_commands", NAVIGATE, "Print the graph as JSON, Mermaid, DOT, Turtle or OKF."),
    CommandRow("propose", "adr.edit_commands", EDIT, "Add a record, in the folder's own style.", "propose_command"),
    CommandRow("set-status", "adr.edit_commands", EDIT, "Change a record's status.", "set_status_command"),
    CommandRow("supersede", "adr.edit_commands", EDIT, "State a supersession on both sides.", "supersede_command"),
    CommandRow("index", "adr.edit_commands", EDIT, "Keep the index of records up to date.", "index_command"),
    CommandRow("link", "adr.edit_commands", EDIT, "Link one record to another.", "link_command"),
    CommandRow(
        "rename", "adr.edit_commands", EDIT, "Give a record a new id, and mend every reference.", "rename_command"
    ),
    CommandRow(
        "reconcile", "adr.edit_commands", EDIT, "Fill `related` from the links in the body.", "reconcile_command"
    ),
    CommandRow("okf-conformance", "adr.okf_commands", EDIT, "Check against the Open Knowledge Format."),
    CommandRow("migrate-okf", "adr.okf_commands", EDIT, "Bring the records to the Open Knowledge Format."),
    CommandRow("governs", "adr.code_commands", GOVERN, "Show the records that govern a file."),
    CommandRow(
        "audit", "adr.code_commands", GOVERN, "Check the records' invariants against the code.", "audit_command"
    ),
    CommandRow("briefing", "adr.code_commands", GOVERN, "Gather what to know before a task."),
    CommandRow("coverage", "adr.code_commands", GOVERN, "Show how much of the code is governed.", "coverage_command"),
    CommandRow("suggest-code-paths", "adr.code_commands", GOVERN, "Suggest code_paths from the history."),
    CommandRow("scaffold-invariants", "adr.code_commands", GOVERN, "Suggest invariants for a record."),
    CommandRow("install-hook", "adr.code_commands", GOVERN, "Validate and audit before each commit."),
    CommandRow("mine", "adr.mine_command", RECOVER, "Find undocumented decisions in git history."),
    CommandRow("verify", "adr.verify_command", RECOVER, "Test the evidence that a record cites."),
    CommandRow("tag", "adr.tag_commands", RECOVER, "Point to a record from the code that it is about."),
    CommandRow("check-tags", "adr.tag_commands", RECOVER, "Find tags whose record is missing or superseded."),
    CommandRow("check-workarounds", "adr.tag_commands", RECOVER, "Find workarounds whose marker is gone."),
)


@click.group(cls=LazyGroup, rows=COMMANDS, epilog=example("adr list --status accepted", "adr read ADR-12"))
def adr() -> None:
    """Work with decision records as they stand. No project is needed.

    The records are those under --root, else ADR_GRAPH_ROOT, else the project's, else the usual folders.
    """
