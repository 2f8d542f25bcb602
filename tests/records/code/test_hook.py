import pytest

from governed_code import adr, posix_only, record
from repositories import commit, git
from support import write_tree


@pytest.mark.long
def test_the_hook_blocks_a_real_commit(repository):
    (repository / "docs/adr").rename(repository / "docs/it's $(a) b")
    commit(repository)
    assert adr(repository, "install-hook", "--root", "docs/it's $(a) b").json["action"] == "created"
    write_tree(repository, {"src/deep/cache.py": "print(2)\n"})
    refused = git(repository, "commit", "-am", "Print", check=False)
    assert (refused.returncode, "src/deep/cache.py:1: print(2)" in refused.stderr) == (1, True)


@pytest.mark.long
def test_the_hook_serves_a_worktree_and_lets_sound_commits_through(repository, tmp_path):
    git(repository, "worktree", "add", other := tmp_path / "other")
    adr(other, "install-hook")
    assert (repository / ".git/hooks/pre-commit").is_file()
    commit(other, {"src/a.py": "a = 1"})
    write_tree(other, {"src/a.py": "print(1)"})
    assert "src/a.py:1" in git(other, "commit", "-am", "Print", check=False).stderr
    write_tree(other, {"src/a.py": "a = 2", "docs/adr/0002-b.md": record(front='depends-on: ["0009"]')})
    git(other, "add", ".")
    assert "dead-link" in git(other, "commit", "-m", "Link", check=False).stderr


@pytest.mark.long
@posix_only
def test_another_hook_is_replaced_only_by_force(repository):
    git(repository, "config", "core.hooksPath", "my hooks")
    write_tree(repository, {"theirs.sh": "theirs", "my hooks/pre-commit.backup": "older"})
    (hook := repository / "my hooks/pre-commit").symlink_to("../theirs.sh")
    assert ("hook-exists" in adr(repository, "install-hook").stderr, hook.read_text()) == (True, "theirs")
    backup = adr(repository, "install-hook", "--force").json["backup"]
    assert (backup, (repository / backup).read_text()) == ("my hooks/pre-commit.backup-2", "theirs")
    assert adr(repository / "src", "install-hook").json["action"] == "unchanged"
    assert adr(repository, "install-hook", "--root", "docs").json["action"] == "updated"
    hook.write_text(hook.read_text() + "echo mine\n")
    assert adr(repository, "install-hook").status == 2


@pytest.mark.long
def test_hooks_shared_by_all_repositories_are_left_alone(repository, tmp_path, monkeypatch):
    write_tree(tmp_path, {"config": f'[core]\nhooksPath = "{(tmp_path / "shared").as_posix()}"\n'})
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", str(tmp_path / "config"))
    assert "hooks-elsewhere" in adr(repository, "install-hook").stderr
    assert not (tmp_path / "shared").exists()


def test_commands_that_write_at_once_accept_apply(repository):
    assert adr(repository, "install-hook", "--apply").json["action"] == "created"
    assert adr(repository, "propose", "Use a queue", "--apply").json["applied"]


@pytest.mark.long
def test_the_hook_lets_a_commit_through_despite_old_and_unstaged_defects(repository):
    dead = record(front='depends-on: ["0009"]')
    commit(repository, {"docs/adr/0002-b.md": dead})
    adr(repository, "install-hook")
    write_tree(repository, {"notes.txt": "Unrelated.", "docs/adr/0003-c.md": dead})
    git(repository, "add", "notes.txt")
    assert git(repository, "commit", "-m", "Note", check=False).returncode == 0


@pytest.mark.long
def test_a_pre_push_hook_validates_the_commits_that_are_pushed(repository, tmp_path):
    git(tmp_path, "init", "--bare", remote := tmp_path / "remote.git")
    assert adr(repository, "install-hook", "--type", "pre-push").json["file"].endswith("hooks/pre-push")
    commit(repository, {"docs/adr/0002-b.md": record(front='depends-on: ["0009"]')})
    assert git(repository, "push", remote, "HEAD~:refs/heads/sound", check=False).returncode == 0
    refused = git(repository, "push", remote, "HEAD:refs/heads/broken", check=False)
    assert (refused.returncode, "dead-link" in refused.stdout + refused.stderr) == (1, True)
    assert git(repository, "push", remote, ":refs/heads/sound", check=False).returncode == 0


@pytest.mark.long
def test_a_pre_merge_commit_hook_stops_two_branches_that_took_one_number(repository):
    git(repository, "checkout", "-b", "other")
    commit(repository, {"docs/adr/0002-theirs.md": record()})
    git(repository, "checkout", "-")
    commit(repository, {"docs/adr/0002-ours.md": record()})
    adr(repository, "install-hook", "--type", "pre-merge-commit")
    refused = git(repository, "merge", "--no-edit", "other", check=False)
    assert (refused.returncode, "duplicate-id" in refused.stdout + refused.stderr) == (1, True)
