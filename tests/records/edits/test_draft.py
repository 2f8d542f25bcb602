import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.records.edits.draft import FileDraft, plan_of


def saved(folder, content, name="a.md"):
    (folder / name).write_bytes(content)
    return FileDraft(folder / name)


@pytest.mark.parametrize(
    ("mark", "encoding"), [("", "utf-8"), ("\ufeff", "utf-8"), ("\ufeff", "utf-16-be"), ("", "cp1252")]
)
def test_every_other_byte_stays(tmp_path, mark, encoding):
    text = mark + "---\r\n# é\nstatus: 'old'  # why\r\ntags:\r  - a\n---\r\nno final newline"
    draft = saved(tmp_path, text.encode(encoding))
    draft.set_key("status", "new")
    assert draft.content() == text.replace("old", "new").encode(encoding)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("# T\n", "---\nk: [b]\n---\n# T\n"),
        ("---\nk: [a]  # c\n---\n", "---\nk: [a, b]  # c\n---\n"),
        ("---\nk:\n- 'a' # c\n# d\n---\n", "---\nk:\n- 'a' # c\n- 'b'\n# d\n---\n"),
        ("---\nk: a\n---\n", "---\nk: [a, b]\n---\n"),
        ("---\nk:\nz: 1\n---\n", "---\nk: [b]\nz: 1\n---\n"),
        ("---\nk: [b]\n---\n", "---\nk: [b]\n---\n"),
        ('+++\nk = ["a"]\n+++\n', '+++\nk = ["a", "b"]\n+++\n'),
    ],
)
def test_adding_to_a_key(tmp_path, before, after):
    draft = saved(tmp_path, before.encode())
    draft.add_to_key("k", "b")
    assert draft.text == after


@pytest.mark.parametrize("front", ["k: [a\nz: 1", "k: &x a\nz: *x"])
def test_front_matter_that_cannot_be_edited_alone_is_refused(tmp_path, front):
    with pytest.raises(OdrgenError, match="edit-unsafe"):
        saved(tmp_path, f"---\n{front}\n---\n".encode()).set_key("k", "b")


def test_nothing_is_written_if_one_file_changed_meanwhile(tmp_path):
    drafts = [saved(tmp_path, b"x\n", name) for name in ("a.md", "b.md")]
    for draft in drafts:
        draft.set_key("k", "v")
    (tmp_path / "b.md").write_bytes(b"y\n")
    with pytest.raises(OdrgenError, match="edit-stale"):
        plan_of(drafts).apply()
    assert [path.read_bytes() for path in sorted(tmp_path.iterdir())] == [b"x\n", b"y\n"]
