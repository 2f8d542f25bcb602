import pytest

from repositories import commit, new_repository
from support import run, write_tree

RECORD = "module/docs/decisions/0001-wa-retry.md"
MARKER = "# HACK: retry until acme/client#12 is fixed"
CODE = f"def send():\n    {MARKER}\n    return 2\n"
LISTED = f'markers:\n- file: module/a.py\n  text: "{MARKER}"'


def record(front=LISTED, body="", status="active"):
    return f"---\ntype: workaround\nstatus: {status}\n{front}\n---\n{MARKER}\n\n{body}\n"


def checked(folder):
    outcome = run("adr", "check-workarounds", "--json", cwd=folder)
    return outcome.status, [each["state"] for each in outcome.json["workarounds"]]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"module/a.py": f"\n\nx = 1  {MARKER}\r\n"}, (0, ["present"])),
        ({"b.js": "\t// HACK: retry until\n\t// acme/client#12 is fixed\n"}, (0, ["present"])),
        ({"module/a.py": f"# @WA-0001-retry: {MARKER[2:]}\n", "notes.md": MARKER}, (1, ["gone"])),
        ({RECORD: record(status="removed")}, (0, [])),
        ({RECORD: record("")}, (0, ["unknown"])),
        ({RECORD: record("", f"## Evidence\n\n`{MARKER}`"), "b.py": CODE}, (0, ["present"])),
        ({RECORD: record("", f"## Evidence\n\n```\n{MARKER}\n```")}, (1, ["gone"])),
        ({RECORD: record("markers: [{file: a.patch}]"), "a.patch": ""}, (0, ["present"])),
        ({RECORD: record("markers: [{file: a.patch}]")}, (1, ["gone"])),
    ],
)
def test_the_state_of_a_workaround(tmp_path, files, expected):
    assert checked(write_tree(tmp_path, {RECORD: record(), **files})) == expected


@pytest.mark.long
def test_a_cited_commit_gives_the_marker_and_an_older_twin_does_not_stand_in(tmp_path):
    sha = commit(new_repository(tmp_path, {"twin.py": CODE}), {"module/a.py": CODE})
    assert checked(write_tree(tmp_path, {RECORD: record("", f"Added in {sha[:12]}.")})) == (0, ["present"])
    assert checked(write_tree(tmp_path, {"module/a.py": ""})) == (1, ["gone"])


def test_upstream_issues_are_listed(tmp_path):
    body = "See [it](https://example.org/a/issues/3), \u201chttps://example.org/a/issues/3\u201d, https://example.org/manual."
    lines = run("adr", "check-workarounds", cwd=write_tree(tmp_path, {RECORD: record(body=body)})).stdout.splitlines()
    assert [line.split()[-1] for line in lines if "waits on" in line] == [
        "acme/client#12",
        "https://example.org/a/issues/3",
    ]


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "code", "line"),
    [
        ("a.py", CODE, 1),
        ("a.py", f'def send():\n    """Sends.\n\n    {MARKER}\n    """\n', 1),
        ("a.tsx", f"function A() {{\n  return (\n    <p>\n      {{/* {MARKER[2:]} */}}\n    </p>\n  );\n}}\n", 2),
        ("a.py", f"A = 1\nB = 1 + \\\n    2  {MARKER}\n", 1),
    ],
)
def test_one_tag_goes_at_the_site(tmp_path, name, code, line):
    write_tree(tmp_path, {RECORD: record(), f"module/{name}": code})
    for _ in range(2):
        assert run("adr", "tag", "1", "--apply", cwd=tmp_path).status == 0
    lines = (tmp_path / "module" / name).read_text("utf-8").splitlines(True)
    assert "@WA-0001-retry: hack, retry" in lines.pop(line)
    assert "".join(lines) == code
    assert run("adr", "check-tags", cwd=tmp_path).status == 0
