import pytest

from governed_code import adr
from repositories import commit, git, new_repository

pytestmark = pytest.mark.long

CODE = {f"src/{name}.py": "1" for name in ("a", "b", "c", "d", "e", "f", "g")}


def record(title):
    return f"# {title}\n\nStatus: accepted\n\n## Decision\n\n{title}, for reasons that take a line to give.\n"


def test_paths_come_from_the_commit_that_added_a_record_wherever_it_is_now(tmp_path):
    new_repository(tmp_path, CODE)
    code = {"src/a.py": "2", "src/[q]/x.py": "x", "src/[q]/y.py": "y", "src/gone.py": "g", "tests/test_a.py": "t"}
    commit(tmp_path, {"notes/queue.md": record("Queue"), "README.md": "r", "uv.lock": "l", **code})
    moved = {"notes/queue.md": None, "docs/adr/0001-queue.md": record("Queue")}
    commit(tmp_path, {**moved, "src/b.py": "2", "src/gone.py": None})
    assert not adr(tmp_path, "suggest-code-paths").json["applied"]
    assert not git(tmp_path, "status", "--porcelain").stdout
    adr(tmp_path, "suggest-code-paths", "--apply")
    files = ("src/a.py", "src/[q]/new.py", "src/b.py", "src/gone.py", "tests/test_a.py", "README.md")
    assert [file for file in files if adr(tmp_path, "governs", file).json["result"]] == list(files[:2])
    assert "has code_paths already" in adr(tmp_path, "suggest-code-paths", "1").stderr


def test_a_commit_that_shows_nothing_gives_no_paths_and_the_reason(tmp_path):
    def added(*numbers):
        return {f"docs/adr/000{number}-a.md": record(str(number) * 30) for number in numbers}

    new_repository(tmp_path, CODE | added(1))
    commit(tmp_path, added(2))
    commit(tmp_path, added(3, 4, 5, 6) | {"src/a.py": "2"})
    commit(tmp_path, added(7) | {f"part{number}/a.py": "1" for number in range(13)})
    assert not adr(tmp_path, "suggest-code-paths").json["changed"]
    for number, reason in (("1", "first commit"), ("2", "no code"), ("3", "4 records at once"), ("7", "13 places")):
        assert reason in adr(tmp_path, "suggest-code-paths", number).stderr


def suggested(folder, files):
    adr(folder, "suggest-code-paths", "--apply")
    return [file for file in files if adr(folder, "governs", file).json["result"]]


def test_files_that_were_only_adjusted_are_left_out_unless_the_record_names_them(tmp_path):
    new_repository(tmp_path, CODE | {".github/workflows/ci.yml": "a"})
    code = {"src/a.py": "2\n" * 50, "src/b.py": "2", "src/c.py": "2", ".github/workflows/ci.yml": "b\n" * 50}
    commit(tmp_path, {"docs/adr/0001-a.md": record("Start the queue in c.py"), **code})
    assert suggested(tmp_path, code) == ["src/a.py", "src/c.py"]


def test_a_clone_may_lack_a_file_of_the_commit(tmp_path):
    new_repository(tmp_path, CODE | {"large.bin": "old\n" * 20})
    lacking = git(tmp_path, "rev-parse", "HEAD:large.bin").stdout.strip()
    commit(tmp_path, {"docs/adr/0001-a.md": record("Queue"), "src/a.py": "2", "large.bin": None})
    (tmp_path / ".git/objects" / lacking[:2] / lacking[2:]).unlink()
    assert suggested(tmp_path, CODE) == ["src/a.py"]
