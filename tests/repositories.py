"""Real git repositories for tests, alike whatever the user's configuration."""

import os
import subprocess

from support import write_tree

_ENVIRONMENT = {
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_NOSYSTEM": "1",
    **{f"GIT_{role}_NAME": "t" for role in ("AUTHOR", "COMMITTER")},
    **{f"GIT_{role}_EMAIL": "t@example.org" for role in ("AUTHOR", "COMMITTER")},
}


def git(folder, *arguments, date="2024-01-01", check=True):
    """Run git in a folder. `date` is that of any commit that it makes."""
    dates = {f"GIT_{role}_DATE": f"{date}T12:00:00Z" for role in ("AUTHOR", "COMMITTER")}
    inherited = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    environment = inherited | _ENVIRONMENT | dates
    return subprocess.run(
        ["git", *arguments], cwd=folder, env=environment, check=check, capture_output=True, encoding="utf-8"
    )


def new_repository(folder, files=None):
    """A repository on the branch `main`; with one commit, if there are files."""
    folder.mkdir(parents=True, exist_ok=True)
    git(folder, "init", "-q", "--template=", "--initial-branch=main")
    if files:
        commit(folder, files, "First")
    return folder


def commit(folder, files=None, message="Step", date="2024-01-01"):
    """Write the files, delete those whose content is None, commit the whole tree, and return the hash."""
    for name, content in (files or {}).items():
        if content is None:
            (folder / name).unlink()
        else:
            write_tree(folder, {name: content})
    git(folder, "add", "--all")
    git(folder, "commit", "-q", "--allow-empty", "-m", message, date=date)
    return git(folder, "rev-parse", "HEAD").stdout.strip()
