import errno
import hashlib
import json
import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.files import locks
from odrgen.base.files.write import change_files, locked, recover
from odrgen.base.notices import listening
from support import run, snapshot, write_tree

posix = pytest.mark.skipif(os.name != "posix", reason="needs links and permission bits")
BEFORE = {"a": b"old", "gone": b"old", "same": b"same", "z": b"old"}
AFTER = {"a": b"new", "deep/er/b": b"new", "gone": None, "same": b"same", "z": b"new"}


def change(folder, contents=AFTER):
    return change_files({folder / name: content for name, content in contents.items()})


def fail_on_call(monkeypatch, owner, name, number, error):
    real, calls = getattr(owner, name), []

    def failing(*args):
        calls.append(args)
        if len(calls) == number:
            raise error
        return real(*args)

    monkeypatch.setattr(owner, name, failing)


def test_files_are_written_removed_or_left_untouched(tmp_path):
    write_tree(tmp_path, BEFORE)
    os.utime(tmp_path / "same", (1, 1))
    changes = change(tmp_path)
    assert snapshot(tmp_path) == {name: content for name, content in AFTER.items() if content}
    assert (changes.removed, changes.unchanged) == ((tmp_path / "gone",), (tmp_path / "same",))
    assert (tmp_path / "same").stat().st_mtime == 1


@pytest.mark.parametrize("hard_links", [True, False])
@pytest.mark.parametrize("number", [1, 2, 3])
@pytest.mark.parametrize(("owner", "step"), [(os, "fsync"), (Path, "replace")])
def test_a_full_disk_at_any_step_changes_nothing(tmp_path, monkeypatch, owner, step, number, hard_links):
    write_tree(tmp_path, BEFORE)
    if not hard_links:
        fail_on_call(monkeypatch, Path, "hardlink_to", 1, OSError(errno.EPERM, "No links"))
    fail_on_call(monkeypatch, owner, step, number, OSError(errno.ENOSPC, "No space left"))
    with pytest.raises(OdrgenError, match=r"file-unwritable.*No space left"):
        change(tmp_path)
    assert snapshot(tmp_path) == BEFORE
    assert not (tmp_path / "deep").exists()


def test_an_interrupt_changes_nothing(tmp_path, monkeypatch):
    write_tree(tmp_path, BEFORE)
    fail_on_call(monkeypatch, Path, "replace", 3, KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        change(tmp_path)
    assert snapshot(tmp_path) == BEFORE


@pytest.mark.parametrize("name", ["folder", "file/under"])
def test_something_in_the_way_is_reported(tmp_path, name):
    write_tree(tmp_path, {"folder/mine": b"1", "file": b"2"})
    with pytest.raises(OdrgenError, match="file-unwritable"):
        change(tmp_path, {"first": b"new", name: b"new"})
    assert snapshot(tmp_path) == {"folder/mine": b"1", "file": b"2"}


@posix
def test_links_and_permissions_are_kept(tmp_path):
    write_tree(tmp_path, {"real": b"old"})
    (tmp_path / "real").chmod(0o640)
    for name in ("link", "spare"):
        (tmp_path / name).symlink_to("real")
    change(tmp_path, {"link": b"new", "spare": None})
    assert snapshot(tmp_path) == {"real": b"new", "link": b"new"}
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "real").stat().st_mode & 0o777 == 0o640


@pytest.mark.long
def test_what_a_killed_run_leaves_is_swept(tmp_path):
    write_tree(tmp_path, {"a": b"old", ".odrgen-mine.tmp": b"mine"})
    killed = (
        "import os, pathlib; from odrgen.base.files.write import change_files;"
        "pathlib.Path.replace = lambda *_: os._exit(9); change_files({pathlib.Path('a'): b'new'})"
    )
    assert subprocess.run([sys.executable, "-c", killed], cwd=tmp_path).returncode == 9
    assert snapshot(tmp_path)["a"] == b"old"
    assert len(snapshot(tmp_path)) > 2
    change(tmp_path, {"a": b"old"})
    assert snapshot(tmp_path) == {"a": b"old", ".odrgen-mine.tmp": b"mine"}


def test_edits_at_once_take_turns(tmp_path):
    write_tree(tmp_path, {"tally": b""})

    def add_one(_):
        with locked(tmp_path):
            change(tmp_path, {"tally": (tmp_path / "tally").read_bytes() + b"|"})

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(add_one, range(9)))
    assert snapshot(tmp_path) == {"tally": b"|" * 9}


def half_done(pointer=True):
    """What a run leaves that was killed after it changed `b/two` and before `a/one`. It pins the journal's format."""
    old, new = (hashlib.sha256(content).hexdigest() for content in (b"old", b"new"))
    names = [f".odrgen-{digit * 16}.tmp" for digit in "0123"]
    steps = [["../b/two", old, new, *names[:2]], ["one", old, new, *names[2:]]]
    files = {
        "a/one": b"old",
        f"a/{names[2]}": b"new",
        f"a/{names[3]}": b"old",
        "b/two": b"new",
        f"b/{names[1]}": b"old",
    }
    files["a/.odrgen-journal"] = json.dumps({"change": "c1", "steps": steps, "folders": []})
    return files | ({"b/.odrgen-journal": '{"change": "c1", "journal": "../a"}'} if pointer else {})


@pytest.mark.parametrize("read", [".", "a", "b", "b/two"])
def test_a_stored_journal_is_undone_from_any_of_its_folders_wherever_they_are_now(tmp_path, read):
    notices = []
    with listening(notices.append):
        recover(write_tree(tmp_path, half_done()) / read)
    assert snapshot(tmp_path) == {"a/one": b"old", "b/two": b"old"}
    assert [str(notice.code) for notice in notices] == ["change-undone"]


def test_a_journal_is_not_believed_about_a_folder_that_does_not_point_to_it(tmp_path):
    before = snapshot(write_tree(tmp_path, half_done(pointer=False)) / "b")
    recover(tmp_path)
    assert (snapshot(tmp_path / "a"), snapshot(tmp_path / "b")) == ({"one": b"old"}, before)


@pytest.mark.parametrize(("inner", "is_undone"), [("a/b", True), ("a/.git", False), ("b", False)])
def test_the_journal_of_a_tree_is_believed_about_the_visible_folders_under_it(tmp_path, inner, is_undone):
    files = {re.sub("^b", inner, name): content for name, content in half_done(pointer=False).items()}
    journal = json.loads(files["a/.odrgen-journal"].replace("../b", f"../{inner}"))
    recover(write_tree(tmp_path, files | {"a/.odrgen-journal": journal | {"tree": True}}) / "a")
    assert (tmp_path / inner / "two").read_bytes() == (b"old" if is_undone else b"new")


def test_a_tree_has_one_journal_and_changes_whole_or_not_at_all(tmp_path, monkeypatch):
    def replace(source, target):
        journals.update(path.parent for path in tmp_path.rglob(".odrgen-journal"))
        return real(source, target)

    journals, real, contents = set(), Path.replace, {tmp_path / name: new for name, new in AFTER.items()}
    write_tree(tmp_path, BEFORE)
    monkeypatch.setattr(Path, "replace", replace)
    fail_on_call(monkeypatch, Path, "replace", 3, OSError(errno.ENOSPC, "No space left"))
    with pytest.raises(OdrgenError):
        change_files(contents, tree=tmp_path)
    assert (snapshot(tmp_path), (tmp_path / "deep").exists()) == (BEFORE, False)
    change_files(contents, tree=tmp_path)
    assert (snapshot(tmp_path), journals) == ({name: new for name, new in AFTER.items() if new}, {tmp_path.resolve()})


@pytest.mark.parametrize("text", ["", '{"change": "c1", "st', "[]", "7", '{"change": 1, "steps": [[1]], "folders": 2}'])
def test_a_damaged_journal_is_dropped(tmp_path, text):
    change(write_tree(tmp_path, {".odrgen-journal": text}), {"a": b"new"})
    assert snapshot(tmp_path) == {"a": b"new"}


def test_a_paused_change_holds_up_only_its_own_folder_and_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "SECONDS_BEFORE_NOTICE", 0)
    monkeypatch.setattr(locks, "SECONDS_BEFORE_GIVING_UP", 0.1)
    write_tree(tmp_path, {"busy/0001-a.md": "# A\n", "idle/0001-a.md": "# A\n"})
    with locked(tmp_path / "busy"), ThreadPoolExecutor(1) as pool:
        write_tree(tmp_path, {"busy/.odrgen-journal": ""})
        idle = pool.submit(run, "adr", "propose", "B", "--root", "idle", cwd=tmp_path).result()
        busy = pool.submit(run, "adr", "propose", "B", "--root", "busy", cwd=tmp_path).result()
    assert (idle.status, idle.stderr) == (0, "")
    assert busy.status == 2
    assert "warning file-locked: waiting for another run that is changing the files in busy\n" in busy.stderr
    assert "error file-locked: gave up" in busy.stderr
