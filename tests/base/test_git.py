import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.git import Repository
from repositories import new_repository
from support import write_tree

FILES = {"out/caf\u00e9 [1].ttl": b"one\n\0two", "out/-n": b"", "other": b"x"}


@pytest.fixture
def repository(tmp_path):
    return Repository.containing(new_repository(tmp_path, FILES) / "out")


def code_of(action, *arguments):
    with pytest.raises(OdrgenError) as raised:
        action(*arguments)
    return str(raised.value.diagnostics[0].code)


@pytest.mark.long
def test_files_are_read_whatever_their_names_and_content(repository):
    files = repository.files(repository.commit(":/First"), "out")
    read = dict(zip(files, repository.contents(list(files.values())), strict=True))
    assert read == {name: content for name, content in FILES.items() if name != "other"}


@pytest.mark.long
def test_configuration_changes_no_output(repository, monkeypatch):
    plain = repository.run("log", "-p")
    repository.run("config", "diff.noprefix", "true")
    repository.run("config", "color.ui", "always")
    home = write_tree(repository.root / "home", {".gitconfig": "[core]\nabbrev = 20\n"})
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("GIT_DIR", str(home))
    assert repository.run("log", "-p") == plain


@pytest.mark.long
def test_what_names_no_commit_is_refused(repository):
    for revision in ("nowhere", "--all", "-h", "", "HEAD:other", "^HEAD", "HEAD..HEAD", "a\0b"):
        assert code_of(repository.commit, revision) == "git-unknown-revision"


def test_no_repository_and_no_git_are_told_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CEILING_DIRECTORIES", str(tmp_path.parent))
    assert code_of(Repository.containing, tmp_path) == "git-no-repository"
    monkeypatch.setenv("PATH", str(tmp_path))
    assert code_of(Repository.containing, tmp_path) == "git-missing"
