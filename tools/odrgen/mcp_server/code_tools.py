"""Tools that relate the records to the code."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field

from odrgen.base.git import Repository
from odrgen.mcp_server.tools import RecordId, Root, Tool
from odrgen.mcp_server.workspace import Visit
from odrgen.ontology.explain.briefing import briefing_on
from odrgen.project.discovery import find_project
from odrgen.records.code import audit, coverage, governed_files, hook, scaffold
from odrgen.records.code.code_tree import CodeTree
from odrgen.records.code.task_records import task_files

Files = Annotated[Sequence[str], Field(description="Files in the repository. They need not exist yet.")]


def _code_tree(visit: Visit) -> CodeTree:
    """Return the code of the server's own repository. That of a sibling root is never served."""
    top = visit.repository
    return CodeTree(top, Repository.containing(top) if (top / ".git").exists() else None, find_project(visit.project))


def _paths(visit: Visit, files: Sequence[str]) -> list[Path]:
    return list(map(visit.path, files))


def hover_context(
    visit: Visit, file: Annotated[str, Field(description="A file in the repository.")], root: Root = None
) -> object:
    """The records whose `code_paths` govern a file. `provenance` is `matched`, `no_explicit_match` or
    `no_code_paths_declared`. In the last two `result` is null: it is unknown whether a decision applies."""
    return governed_files.governs(visit.records(root), visit.path(file), code_tree=_code_tree(visit)).as_json()


def audit_diff(
    visit: Visit,
    files: Files = (),
    staged: Annotated[bool, Field(description="Check what is staged in git, not the working tree.")] = False,
    root: Root = None,
) -> object:
    """Check the code against the invariants that records state: those that `files` or the staged changes touch, else
    all of them. Call it after changing code."""
    return audit.audit(visit.records(root), _paths(visit, files), staged=staged, code_tree=_code_tree(visit)).as_json()


def _failures_first(answer: dict[str, Any]) -> object:
    return {**answer, "invariants": sorted(answer["invariants"], key=lambda verdict: verdict["status"] == "passed")}


def task_briefing(
    visit: Visit,
    task: Annotated[str, Field(description="What you are about to do, in a sentence.")],
    files: Files = (),
    root: Root = None,
) -> object:
    """What to know before a task: the records that govern its files or concern its subject, with their invariants,
    neighbours and blast radius."""
    names = task_files(task, _paths(visit, files), _code_tree(visit))
    return visit.from_project(root, briefing_on, task, names)


def coverage_tool(
    visit: Visit,
    churn_days: Annotated[int, Field(ge=0, description="Days of history to count changes in.")] = coverage.CHURN_DAYS,
    folders: Annotated[Sequence[str], Field(description="Count only the files in these. Default: all.")] = (),
    root: Root = None,
) -> object:
    """The governed share of each folder, much-changed files that no record governs, and globs that match nothing."""
    return coverage.coverage(
        visit.records(root), churn_days, folders=_paths(visit, folders), code_tree=_code_tree(visit)
    ).as_json()


def scaffold_invariants(visit: Visit, id: RecordId, root: Root = None) -> object:
    """Suggest invariants for a record, from the classes and exports of the files it governs. No file is written."""
    return scaffold.scaffold_invariants(visit.records(root), str(id), code_tree=_code_tree(visit)).as_json()


def install_hook(
    visit: Visit,
    force: Annotated[bool, Field(description="Replace another hook of that type, keeping a backup.")] = False,
    apply: Annotated[bool, Field(description="Install it. Otherwise only its script is returned.")] = False,
    root: Root = None,
    hook_type: Annotated[hook.HookType, Field(description="When git runs it.")] = "pre-commit",
) -> object:
    """Install a git hook that validates and audits what is staged, or what is pushed."""
    install = partial(
        hook.install_hook,
        visit.records(root),
        visit.workspace.root,
        hook_type=hook_type,
        force=force,
        confined=True,
        code_tree=_code_tree(visit),
    )
    preview = install(apply=False)
    visit.require_writable(filter(None, (preview.path, preview.backup)))
    return (install(apply=True) if apply else preview).as_json()


TOOLS = (
    Tool(hover_context),
    Tool(audit_diff, leading=("invariants", "violations"), arranged=_failures_first),
    Tool(task_briefing, leading=("records", "decision", "invariants")),
    Tool(coverage_tool),
    Tool(scaffold_invariants),
    Tool(install_hook, "changes"),
)
