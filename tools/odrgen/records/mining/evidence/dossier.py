"""Gathers what history shows of one candidate, for someone who will write its record."""

from odrgen.records.mining.candidates import Candidate
from odrgen.records.mining.changes import by_weight
from odrgen.records.mining.evidence.authors_words import quotations_of
from odrgen.records.mining.evidence.evidence_comments import Citation
from odrgen.records.mining.evidence.messages import sentences
from odrgen.records.mining.evidence.options import find_options
from odrgen.records.mining.history_text import cut_at_word

_MOST_COMMITS, _MOST_FILES, _MOST_DIFFS = 30, 40, 5
_LONGEST_MESSAGE, _LONGEST_DIFF = 2000, 1200


def dossier(candidate: Candidate) -> dict[str, object]:
    """Return a candidate's evidence as JSON. Long lists are cut, and `totals` has their whole lengths."""
    structure, commits, changes = candidate.work.restructuring, candidate.work.commits, by_weight(candidate.changes)
    return {
        "id": candidate.id,
        "title": candidate.title,
        "date": candidate.date,
        "record_type": candidate.record_type,
        "totals": {"commits": len(commits), "files": len(changes)},
        "signals": [signal.reason for signal in candidate.signals],
        "reasons": [
            {"commit": commit.sha, "text": text} | ({"file": path} if path else {})
            for commit, text, path in quotations_of(candidate).reasons
        ],
        "options": [
            {"name": name, "chosen": is_chosen, "evidence": list(map(_written, citations))}
            for name, is_chosen, citations in find_options(candidate)
        ],
        "dependencies": [
            {"name": name, "evidence": _written(citation)}
            for name, citation in (*structure.adopted, *structure.dropped)
        ],
        "new_modules": list(structure.new_modules),
        "deleted_modules": list(structure.gone_modules),
        "markers": [marker.as_json() for marker in candidate.markers],
        "commits": [
            {"commit": commit.sha, "message": cut_at_word("\n".join(sentences(commit)), _LONGEST_MESSAGE)}
            for commit in commits[-_MOST_COMMITS:]
        ],
        "files": [
            {"file": change.path, "status": change.status, "from": change.old_path, "commit": change.commit[:10]}
            for change in changes[:_MOST_FILES]
        ],
        "diffs": [
            {"file": change.path, "start": change.patch[:_LONGEST_DIFF].decode("utf-8", "replace")}
            for change in changes[:_MOST_DIFFS]
            if change.patch
        ],
    }


def _written(citation: Citation) -> str:
    return f"{citation.commit[:10]} {citation.kind}:{citation.detail}"
