"""Small projects that have been released."""

import re

from projects import TEXT, obj, project
from support import run


def at_version(folder, version, *keys, namespace=None, **parts):
    """Write a project at a version, by default from a schema with these keys."""
    file = project(folder, **({"schema": obj(**dict.fromkeys(keys, TEXT))} | parts)) / "odrgen.toml"
    text = re.sub('(?m)^version = ".*"', lambda _: f"version = '{version}'", file.read_text("utf-8"))
    file.write_text(text.replace("https://example.org/t/", namespace) if namespace else text, "utf-8")
    return folder


def released(folder, version, *keys, **parts):
    """Write a project at a version, release it, and return the release's folder."""
    outcome = run("release", "--apply", cwd=at_version(folder, version, *keys, **parts))
    assert outcome.status == 0, outcome.stderr
    return folder / "releases" / version
