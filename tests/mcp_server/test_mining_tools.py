import pytest

from mcp_sessions import serving
from repositories import commit, new_repository
from support import run, snapshot

pytestmark = pytest.mark.long


def test_an_agent_writes_the_prose_and_its_citations_are_checked(tmp_path):
    start = commit(new_repository(tmp_path), {"requirements.txt": "requests\n", "net/old.py": "import requests\n"})
    change = {"requirements.txt": "httpx\n", "net/old.py": None, "net/client.py": "def get(): ...\n"}
    sha = commit(tmp_path, change, "Rework the client (#2)\n\nWe moved because it blocks.")
    with serving(tmp_path) as session:
        (candidate,) = session.answer("mine_candidates", since=start)["candidates"]
        evidence = session.answer("candidate_evidence", id=candidate["id"])
        assert evidence["reasons"] == [{"commit": sha, "text": "We moved because it blocks."}]
        assert [option["name"] for option in evidence["options"]] == ["httpx", "requests"]

        prose = {"id": candidate["id"], "title": "Call services with httpx", "context": "Calls block.\n# Not a title"}
        invented = {"name": "aiohttp", "evidence": [f"{sha} message:aiohttp", f"{start} added:net/old.py"]}
        before = snapshot(tmp_path)
        refusal = session.refusal("write_mined_record", **prose, options=[invented], apply=True)
        assert "does not say that" in refusal
        assert "not one of the record's commits" in refusal
        assert "served" in session.refusal("write_mined_record", **prose, root="../elsewhere", apply=True)
        assert "+# Call services with httpx" in session.answer("write_mined_record", **prose)["diff"]
        assert snapshot(tmp_path) == before

        plan = session.answer("write_mined_record", **prose, drivers=["Speed"], options=evidence["options"], apply=True)
        file = plan["files"][0]["file"]
        text = (tmp_path / file).read_text("utf-8")
        assert all(part in text for part in ("evidence-verified: true", "Drivers\n\n- Speed\n", "\\# Not a title"))
        assert session.answer("verify_record", file=file) == run("adr", "verify", file, "--json", cwd=tmp_path).json
        assert session.answer("verify_record", file=file)["kept"] == 2
        assert session.answer("mine_candidates", since=start)["candidates"] == []
