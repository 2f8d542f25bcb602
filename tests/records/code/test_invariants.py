import pytest

from governed_code import RECORD, adr, block, rule, statuses


@pytest.mark.parametrize(
    ("body", "line", "words"),
    [
        (block(rule("(")), 18, "pattern cannot be used"),
        (block(rule("((a{999}){999}){999}")), 18, "counts multiply"),
        (block(rule(expect="maybe")), 20, "expect cannot be"),
        (block(rule().replace("paths", "path")), 19, "Did you mean 'paths'"),
        (block(rule(), rule()), 21, "already used"),
        (block("  - id: a\n"), 14, "no verification"),
        (block("  - a: b: c\n"), 14, "error"),
        (block(), 13, "no list of requirements"),
        ("<!-- adr:requirements -->\n", 11, "never closed"),
        ("<!-- /adr:requirements -->\n", 11, "closes no block"),
    ],
)
def test_a_malformed_block_is_an_error_at_its_line(tree, body, line, words):
    outcome = adr(tree(body), "audit")
    assert (outcome.status, f"{RECORD}:{line}:" in outcome.stderr, words in outcome.stderr) == (2, True, True)


def test_markers_in_examples_do_not_count(tree):
    assert statuses(tree(f"`<!-- adr:requirements -->` opens it:\n\n````md\n{block(rule('x'))}````\n")) == {}
