"""The version of the installed odrgen, and where it was installed from."""

import json
import re
from importlib import metadata
from pathlib import Path

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.git import Repository

# No user name, password or query, which may be secrets, and nothing that would need quoting.
_PLAIN_URL = re.compile(r"(https?://|ssh://(git@)?)[\w.:-]+/[\w./~%+-]+", re.ASCII)


def describe() -> str:
    """Return the line that `--version` prints, with the git revision if odrgen runs from its own checkout."""
    revision = _revision()
    return f"odrgen {metadata.version('odrgen')}" + (f" (git {revision})" if revision else "")


def origin() -> str | None:
    """Return the URL from which an installer gets this same odrgen, or None if it was not installed from one."""
    recorded = json.loads(metadata.distribution("odrgen").read_text("direct_url.json") or "{}")
    url: str = recorded.get("url", "")
    if not _PLAIN_URL.fullmatch(url):
        return None
    vcs = recorded.get("vcs_info")
    return f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else url


def _revision() -> str | None:
    """Return the commit of odrgen's own checkout. A repository that merely holds the environment does not count."""
    tools = Path(__file__).resolve().parents[2]
    if tools.name != "tools" or not (tools.parent / ".git").exists():
        return None
    try:
        return Repository.containing(tools).run("rev-parse", "--short=12", "HEAD").decode().strip()
    except OdrgenError:
        return None
