"""Records with code paths and invariants, for the tests of how records govern code."""

import json
import os

import pytest

from support import run

RECORD = "docs/adr/0001-store.md"
CODE = {"src/store.py": "class Store:\n    pass\n", "src/deep/cache.py": "x = 1\n", "tool.py": "print(1)\n"}
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")


def rule(pattern=r"print\(", expect="absent", paths=("src/*",), name="rule", kind="grep"):
    check = f"type: {kind}\n      pattern: '{pattern}'\n      paths: {json.dumps(paths)}\n      expect: {expect}"
    return f"  - id: {name}\n    description: Why.\n    verification:\n      {check}\n"


def block(*rules, fence="```"):
    text = "requirements:\n" + "".join(rules)
    return f"<!-- adr:requirements -->\n{fence and fence + 'yaml'}\n{text}{fence}\n<!-- /adr:requirements -->\n"


def record(body="", status="accepted", front='code_paths: ["src/*"]', title="Keep one store"):
    return f"---\nstatus: {status}\n{front}\n---\n# {title}\n\n## Decision\n\nOne store.\n\n{body}"


def adr(folder, *arguments):
    return run("adr", *arguments, "--json", cwd=folder)


def statuses(folder, *arguments):
    outcome = adr(folder, "audit", *arguments)
    found = {each["id"]: each["status"] for each in outcome.json["invariants"]}
    assert outcome.status == (set(found.values()) - {"passed"} != set())
    return found
