"""Which odrgen this is, and where it came from."""

import json
import re
import subprocess
from importlib import metadata
from pathlib import Path

# No user name, password or query, which may be secrets, and nothing that would need quoting.
_PLAIN_URL = re.compile(r"(https?://|ssh://(git@)?)[\w.:-]+/[\w./~%+-]+", re.ASCII)


def describe() -> str:
    revision = _revision()
    return f"odrgen {metadata.version('odrgen')}" + (f" (git {revision})" if revision else "")


def origin() -> str | None:
    """What to hand to an installer to get this same odrgen, if it was installed from a URL."""
    recorded = json.loads(metadata.distribution("odrgen").read_text("direct_url.json") or "{}")
    url: str = recorded.get("url", "")
    if not _PLAIN_URL.fullmatch(url):
        return None
    vcs = recorded.get("vcs_info")
    return f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if vcs else url


def _revision() -> str | None:
    """Only odrgen's own checkout counts, not a repository that happens to hold the environment."""
    tools = Path(__file__).resolve().parents[1]
    repository = tools.parent / ".git"
    if tools.name != "tools" or not repository.exists():
        return None
    command = ["git", f"--git-dir={repository}", "rev-parse", "--short=12", "HEAD"]
    try:
        return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    except (OSError, subprocess.CalledProcessError):
        return None
