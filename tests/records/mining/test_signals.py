import pytest

from repositories import commit, new_repository
from support import run

pytestmark = pytest.mark.long

PROGRAM = {f"src/part{number}.py": f"part = {number}\n" for number in range(40)}
COMMENTS = "".join(f"# The queue holds item {number} for a day.\n" for number in range(15))
LICENCE = "# Copyright the authors of this.\n" + COMMENTS


def candidate(repo, files, message):
    start = commit(new_repository(repo), PROGRAM)
    commit(repo, files, message)
    (only,) = run("adr", "mine", "--json", "--since", start, cwd=repo).json["candidates"]
    return only


@pytest.mark.parametrize(
    ("files", "message", "points", "reason"),
    [
        ({"src/part1.py": COMMENTS}, "Hold items", 1, "it adds 15 lines of comment"),
        ({"src/queue.py": LICENCE}, "Hold items", None, "comment"),
        ({"src/part1.py": "", "tests/test_a.py": "a\n" * 150}, "Hold items", 1, "it adds 150 lines of tests"),
        ({"src/part1.py": "", "ARCHITECTURE.md": "a\n"}, "Hold items", 2, "a design document"),
        ({"src/part1.py": "", "README.md": "a\n"}, "Hold items", 1, "it came with documentation"),
        ({"src/part1.py": ""}, "Hold items\n\nThey wait rather than fail.", 1, "weigh an alternative"),
        ({"src/part1.py": ""}, "Hold items\n\n" + "Each item waits here. " * 25, 1, "explain it in 100 words"),
        ({"charts/queue/values.yaml": "a: 1\n"}, "Hold items", 2, "infrastructure"),
        ({"src/part1.py": ""}, "Hold items (fixes #4)", None, "the message says"),
        ({"src/part1.py": ""}, "feat: hold the samples that a fix needs", None, "the message says"),
        ({"src/part1.py": ""}, "fix: hold items", -3, "the message says 'fix'"),
        ({"requirements.txt": "left-core\n"}, "Hold items in the core", None, "the title names"),
        ({"queue-tests/hold.py": "a\n"}, "Hold items", 0, "it changes only tests"),
        ({"src/part1.py": ""}, "Main -> prod (#4)", 0, "a merge between branches"),
    ],
)
def test_a_signal(tmp_path, files, message, points, reason):
    signals = candidate(tmp_path, files, message)["signals"]
    assert next((each["points"] for each in signals if reason in each["reason"]), None) == points


def test_care_lifts_no_score_over_ten(tmp_path):
    files = {"requirements.txt": "celery\n", "src/queue.py": COMMENTS, "README.md": "a\n", "tests/a.py": "a\n" * 150}
    found = candidate(tmp_path, files, "Hold items in Celery\n\nThey wait rather than fail.")
    assert (found["score"], found["signals"][-1]["reason"]) == (10, "it adds 15 lines of comment")
