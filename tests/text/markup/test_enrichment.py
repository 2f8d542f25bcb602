from pathlib import Path

import pytest

from odrgen.text.markup import parse_source
from odrgen.text.markup.enrichment import enrich, heading_anchors


def enriched(text, path=Path("a.md")):
    return enrich(parse_source(text, path))


def reported(document):
    return [(str(found.code), found.location.line, found.severity) for found in document.diagnostics]


def test_anchors_are_unique():
    assert heading_anchors(["Why, é?", "A", "A", "A-1"]) == ["why-é", "a", "a-1", "a-1-1"]


def test_headings_form_a_tree():
    document = enriched("# *Top*\n### Deep\n## Next\n")
    (top,) = document.headings
    assert (document.title, [child.anchor for child in top.children]) == ("Top", ["deep", "next"])
    assert reported(document) == [("front-matter-absent", 1, "warning"), ("heading-level-skipped", 2, "warning")]


@pytest.mark.parametrize(("text", "line"), [("---\na: 1\na: 2\n---\n", 3), ("---\na: 1\n", 1), ("---\na:1\n---\n", 1)])
def test_broken_front_matter_is_an_error(text, line):
    assert set(reported(enriched(text))) == {("title-absent", 1, "warning"), ("front-matter-broken", line, "error")}


def test_links_are_resolved(tmp_path):
    (tmp_path / "b c.md").touch()
    text = "---\ntitle: T\n---\n## Part\n[a](b%20c.md#x) [b](#part) [c](a.md#no) https://example.org.\n![d](no.png)"
    document = enriched(text, tmp_path / "a.md")
    assert [link.resolves for link in document.links] == [True, True, False, None]
    assert [(image.text, image.resolves) for image in document.images] == [("d", False)]
    assert reported(document) == [("link-unresolved", 5, "warning"), ("link-unresolved", 6, "warning")]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.adoc", "[[here]]\n== A part\n\n<<here,x>> <<_a_part>> <<gone>>"),
        ("a.rst", ".. _here:\n\nA part\n======\n\nhere_ `A part`_ :doc:`gone`"),
        ("a.html", "<h2 id=here>A part</h2><a href=#here>x<a href=#top>y<a href=#gone>z"),
    ],
)
def test_each_markup_has_its_own_anchors(name, text):
    assert [link.resolves for link in enriched(text, Path(name)).links] == [True, True, False]
