"""Run this file as a script, with tests/ on the path, to rewrite the published schema."""

import json
import re
from pathlib import Path

import jsonschema
import pytest

from odrgen.articles.article_model import json_schema
from odrgen.articles.stages import analyse
from odrgen.text.markup import SUFFIXES, parse_source, read_source
from support import REPOSITORY, run, write_tree

PUBLISHED = REPOSITORY / "tools/odrgen/articles/document.schema.json"
DECISION = "# Use queues\n\nIntro.\n\n## Context\n\nLoad *spikes*.\n\n### Detail\n\nMore.\n\n## Decision\n\nQueue.\n"


def parsed(text, name="a.md", **options):
    return analyse(parse_source(text, Path(name)), name, **options).document


def conforms(document):
    return jsonschema.Draft202012Validator(json.loads(PUBLISHED.read_bytes())).is_valid(document)


def as_written(document):
    return json.loads(json.dumps(document.as_json()))


def test_the_published_schema_is_current_and_printed():
    assert run("doc", "schema").stdout == json_schema(), f"run `PYTHONPATH=tests python {__file__}`"


def test_results_conform_to_the_schema_and_altered_ones_do_not():
    result = as_written(parsed(f"---\ndescription: [a]\nx: {{y: z}}\n---\n{DECISION}\n- [a](b)\n\n![c](d)\n"))
    assert conforms(result)
    result["article"]["units"][0]["components"][0]["type"] = "verse"
    assert not conforms(result)


def test_units_are_split_at_second_level_headings_and_keep_their_lines():
    units = parsed(DECISION).article.units
    assert [(unit.type, unit.line, unit.end_line) for unit in units] == [
        ("introduction", 3, 3),
        ("context", 5, 11),
        ("decision", 13, 15),
    ]
    assert [(each.type, each.text, each.line) for each in units[1].components[1].inlines][1] == (
        "emphasis",
        "spikes",
        7,
    )


@pytest.mark.parametrize(
    ("body", "article", "unit"),
    [
        ("## 1. Context\nA\n## Decision Outcome\nB", "decision", "context"),
        ("### Context\nA\n### Decision\nB", "decision", "introduction"),
        ("## Contexte\nA\n## Décision\nB", "decision", "context"),
        ("## Brewing\n1. Boil the water\n2. Pour it", "how-to", "procedure"),
        ("## Colours\n| a | b |\n|---|---|\n| 1 | 2 |", "reference", "reference"),
        ("## Words\n| Term | Meaning |\n|---|---|\n| a | b |", "glossary", "glossary"),
        ("## Symptoms\nA\n## Workaround\nB", "troubleshooting", "problem"),
        ("## What is a queue?\nA line.", "concept", "concept"),
        ("## Musings\nProse.", "topic", "unknown"),
        ("## Musings\nProse, at some length.\n```\n## Context\n## Decision\n```\n" + "Words. " * 9, "topic", "unknown"),
    ],
)
def test_types_come_from_headings_and_content(body, article, unit):
    found = parsed(f"# T\n{body}\n").article
    assert (found.type, found.type_from, found.units[0].type) == (article, "units", unit)


def test_metadata_wins_over_units():
    found = parsed(f"---\nDoc_Type: Explanation\n---\n{DECISION}").article
    assert (found.type, found.type_from) == ("concept", "metadata")


def test_what_is_not_recognised_is_kept_marked_and_reported_at_its_line():
    found = parsed("---\ntype: poem\ndescription: [a, b]\n---\n# T\n\nText.\n")
    assert (found.article.type, found.article.metadata.type) == ("unknown", "poem")
    assert found.article.unknown_metadata == {"description": ["a", "b"]}
    assert [(each.code, each.line) for each in found.diagnostics] == [
        ("article-type-unknown", 2),
        ("article-schema", 3),
    ]


@pytest.mark.parametrize(("status", "kind"), [("Accepted", "decision"), ("Draft", "topic")])
def test_only_the_status_of_a_decision_makes_free_prose_one(status, kind):
    assert parsed(f"---\nstatus: {status}\n---\n# T\nProse.\n").article.type == kind


def test_broken_front_matter_is_kept_as_written():
    assert parsed("---\na: [ # why\n---\n# T\n").article.front_matter == "---\na: [ # why\n---"


def test_deep_nesting_loses_no_text():
    assert "core" in json.dumps(parsed("# T\n\n" + "> " * 60 + "core\n").as_json())


@pytest.mark.parametrize(
    ("text", "states"),
    [
        ("---\ndescription: D\n---\n# T\nText.", "ready ready ready"),
        ("# T\nText.", "ready degraded ready"),
        ("Text.", "blocked blocked blocked"),
        ("# T", "blocked degraded blocked"),
        ("---\ntype: poem\n---\n# T\nText.", "blocked degraded ready"),
        ("---\na: [\n---\n# T\nText.", "ready degraded blocked"),
        (DECISION, "degraded degraded ready"),
    ],
)
def test_readiness(text, states):
    verdicts = [verdict for _, verdict in parsed(text).readiness]
    assert [verdict.state for verdict in verdicts] == states.split()
    assert all(bool(verdict.reasons) == (verdict.state != "ready") for verdict in verdicts)


def test_parse_warns_by_default_and_fails_when_strict(tmp_path):
    write_tree(tmp_path, {"a.md": DECISION})
    lenient, strict = (run("doc", "parse", "a.md", *flag, cwd=tmp_path) for flag in ([], ["--strict", "--json"]))
    assert (lenient.status, strict.status, run("doc", "parse", "b.md", cwd=tmp_path).status) == (0, 1, 2)
    assert "warning article-section-missing: this decision article has no consequences section" in lenient.stderr
    assert "error article-section-missing" in strict.stderr
    assert strict.json["valid"] is False


def texts(value):
    if isinstance(value, dict):
        value = list(value.values())
    return " ".join(map(texts, value)) if isinstance(value, list) else str(value)


@pytest.mark.long
def test_real_records_conform_and_keep_every_word(real_data):
    files = [path for path in (real_data / "decision-records").rglob("*") if path.suffix in SUFFIXES]
    assert files
    for path in files:
        source = read_source(path)
        result = as_written(analyse(source, path.name).document)
        assert conforms(result), path
        blocks = [block for top in source.blocks for block in top.walk()]
        read = " ".join(
            source.plain(b) if b.kind in ("paragraph", "heading", "cell", "term") else b.text for b in blocks
        )
        assert set(re.findall(r"\w+", read)) <= set(re.findall(r"\w+", texts(result["article"]))), path


if __name__ == "__main__":
    PUBLISHED.write_text(json_schema(), "utf-8", newline="\n")
