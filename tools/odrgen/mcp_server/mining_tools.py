"""Tools that recover decisions from git history. An agent writes the prose, and odrgen checks the citations."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from odrgen.base.codes.record_codes import EvidenceCode, MiningCode
from odrgen.base.diagnostics import Problems, failure, shown
from odrgen.base.git import Repository
from odrgen.mcp_server.kept_reads import KeptReads
from odrgen.mcp_server.tools import Apply, Root, Tool
from odrgen.mcp_server.workspace import Visit
from odrgen.records.mining import miner
from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.evidence.dossier import dossier
from odrgen.records.mining.evidence.evidence_comments import read_citation
from odrgen.records.mining.evidence.options import Option
from odrgen.records.mining.miner import Mined, MiningScope
from odrgen.records.mining.recovered.record_writer import RecordPlanner, Rewording, records_root
from odrgen.records.mining.selection import CandidateChoices, find_candidate, retitled
from odrgen.records.mining.verification import verifier
from odrgen.records.mining.verification.citation_checks import CitationChecker
from odrgen.records.reading.record import Role

CandidateId = Annotated[str, Field(description="A candidate's id, as in `mine_candidates`, with the same scope.")]
Since = Annotated[str | None, Field(description="Only the commits after this revision.")]
Module = Annotated[str | None, Field(description="Only the changes to this folder, named from the top.")]
Full = Annotated[bool, Field(description="The whole history. Otherwise a long one is cut to its recent part.")]

_HISTORIES = KeptReads(2)
_SUMMARY_KEYS = ("id", "title", "date", "score", "classification", "record_type", "diff_summary")


class CitedOption(BaseModel):
    """An option that was used or weighed, and the evidence for it."""

    name: Annotated[str, Field(min_length=1, description="The thing itself, such as `Redis`.")]
    chosen: bool = False
    evidence: Annotated[
        list[str],
        Field(min_length=1, description="Each `SHA KIND:DETAIL`. KIND is added, deleted, renamed, removed or message."),
    ]


def _mined(visit: Visit, since: str | None, module: str | None, full: bool) -> Mined:
    repository, scope = Repository.containing(visit.repository), MiningScope(since, module, full)
    head = repository.commit("HEAD") if repository.has_commits() else None
    key = scope, head, since and repository.commit(since)
    history = _HISTORIES.get(key, lambda _: miner.read_history(repository, scope))
    mined = miner.mine_history(history, [root.path for root in visit.roots])
    visit.notes = mined.warnings
    return mined


def mine_candidates(
    visit: Visit,
    since: Since = None,
    module: Module = None,
    full: Full = False,
    borderline: Annotated[bool, Field(description="List the weaker candidates too.")] = False,
    limit: Annotated[int, Field(ge=1, description="The most candidates to list.")] = 20,
) -> object:
    """List the changes in git history that probably hold a decision or workaround with no record, best first. Then
    call `candidate_evidence` for each that looks like a decision."""
    mined = _mined(visit, since, module, full)
    offered = CandidateChoices().offered(mined.candidates, borderline=borderline)
    summaries = [candidate.as_json() for candidate in offered[:limit]]
    return {
        "scanned": mined.scanned,
        "already_cited": mined.already_cited,
        "already_recorded": mined.already_recorded,
        "total": len(offered),
        "candidates": [{key: summary[key] for key in _SUMMARY_KEYS} for summary in summaries],
    }


def candidate_evidence(
    visit: Visit, id: CandidateId, since: Since = None, module: Module = None, full: Full = False
) -> object:
    """Give what history shows of one candidate: the reasons given, options with citations that hold, its commits'
    messages, its changes to dependencies, modules and files, and the start of its main diffs."""
    return dossier(find_candidate(_mined(visit, since, module, full).candidates, id))


def write_mined_record(
    visit: Visit,
    id: CandidateId,
    title: Annotated[str | None, Field(description="The decision, in a line. Default: the candidate's.")] = None,
    context: Annotated[str, Field(description="The problem, in your words. Say only what the evidence shows.")] = "",
    drivers: Annotated[Sequence[str], Field(description="The reasons that the evidence gives.")] = (),
    options: Annotated[list[CitedOption] | None, Field(description="Default: those that mining found.")] = None,
    decision: Annotated[str, Field(description="What was decided.")] = "",
    consequences: Annotated[str, Field(description="What followed from it.")] = "",
    merge_with: Annotated[Sequence[str], Field(description="Other candidates that are part of the decision.")] = (),
    since: Since = None,
    module: Module = None,
    full: Full = False,
    apply: Apply = False,
    root: Root = None,
) -> object:
    """Write the record of a candidate, in the team's folder and style. A part that you leave out is quoted from
    history. Every citation is checked against the candidate's commits, and one that fails refuses the call. Gives the
    diff; writes only with `apply`."""
    mined = _mined(visit, since, module, full)
    candidate = find_candidate(
        CandidateChoices(merge=[[id, *merge_with]] * bool(merge_with)).reshaped(mined.candidates), id
    )
    candidate = retitled(candidate, title) if title else candidate
    listed = "\n".join(f"- {' '.join(driver.split())}" for driver in drivers if driver.strip())
    given: dict[Role, str] = {"context": context, "drivers": listed, "decision": decision, "consequences": consequences}
    texts = {role: text.strip() for role, text in given.items() if text.strip()}
    rewording = Rewording(texts, None if options is None else _checked(options, candidate, mined))
    if texts or options:
        candidate = replace(candidate, is_decision=True)
    home = records_root(mined, visit.path(root) if root else None)
    visit.require_writable([home.path])
    visit.lock([home])
    written, plan = RecordPlanner(mined, home).plan([candidate], rewording)
    if not written:
        raise failure(MiningCode.CHOICE, f"a record in {shown(home.path)} cites {id}", None, "Edit that record.")
    visit.require_writable(plan.paths)
    if apply:
        plan.apply()
    return replace(plan, record=written[0].id).as_json(apply)


def _checked(options: Sequence[CitedOption], candidate: Candidate, mined: Mined) -> list[Option]:
    """Return an agent's options, or raise for every citation that does not hold."""
    checker, problems = CitationChecker(mined.repository, [commit.sha for commit in candidate.work.commits]), Problems()
    for option in options:
        for fault in filter(None, map(checker.fault, option.evidence)):
            remedy = "Nothing was written. Cite what `candidate_evidence` shows, or leave the option out."
            problems.error(EvidenceCode.UNPROVED, f"{option.name}: {fault}", None, remedy)
    problems.stop_on_errors()
    return [
        Option(option.name, option.chosen, tuple(filter(None, map(read_citation, option.evidence))))
        for option in options
    ]


def verify_record(
    visit: Visit,
    file: Annotated[str, Field(description="The record's file.")],
    commits: Annotated[Sequence[str], Field(description="The record's commits. Default: those that it lists.")] = (),
    apply: Apply = False,
) -> object:
    """Check the evidence that a record cites for its options against git. Gives each option's result; with `apply`,
    drops those that fail or cite nothing, and stamps the record."""
    path: Path = visit.path(file)
    result = verifier.verify(path, visit.repository, commits, edit=apply)
    visit.notes = result.warnings
    if apply:
        visit.require_writable(result.plan.paths)
        result.plan.apply()
    return {"file": shown(path), **result.as_json(apply)}


TOOLS = (
    Tool(mine_candidates),
    Tool(candidate_evidence, leading=("reasons", "options", "commits")),
    Tool(write_mined_record, "adds"),
    Tool(verify_record, "changes"),
)
