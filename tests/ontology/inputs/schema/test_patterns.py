import json
import random
import re
import shutil
import subprocess

import pytest

from odrgen.ontology.inputs.schema.patterns import PatternError, translate

pytestmark = pytest.mark.filterwarnings("error")


def matches(source, text):
    pattern = translate(source)
    return bool(re.search(pattern.regex, text)) and not (pattern.refuses_final_newline and text.endswith("\n"))


@pytest.mark.parametrize("source", [r"^[A-Z]{2}[0-9-]+$", r"^(a|b)\.\1$|^c$", r"[-a]\/[^,]*?", r"[\s\S]\u00e9\x41"])
def test_what_already_means_the_same_is_left_alone(source):
    assert translate(source).regex == source


@pytest.mark.parametrize(
    ("source", "good", "bad"),
    [
        (r"^\d$", "1", "\u0661"),
        (r"^\w$", "_", "é"),
        (r"a\b", "aé", "ab"),
        (r"^.$", "\U0001f600", "\r"),
        (r"^\s$", "\ufeff", "\x1c"),
        (r"^a$", "a", "a\n"),
        (r"^[^b]$", "\n", "a\n"),
        (r"^b|a*$", "x\n", None),
        (r"^(?<x>a)\k<x>1$", "aa1", "a1"),
        (r"^(a)?\1b$", "b", "ab"),
        (r"^(a)\1\061$", "aa1", "a1"),
        (r"^\cJ\u{1F600}\uD83D\uDE00[^]$", "\n\U0001f600\U0001f600\n", "\n"),
        (r"^[[a&&]$", "&", "b"),
        (r"^[\w-.]\_a{,2}$", "-_a{,2}", "-_a"),
    ],
)
def test_patterns_keep_their_ecma_meaning(source, good, bad):
    assert matches(source, good)
    assert bad is None or not matches(source, bad)


@pytest.mark.parametrize(
    "source", ["(", ")", "[a", "\\", "a++", "(?i)a", r"\Aa", r"\p{Script=Greek}", "(?<=a+)b", "[b-a]", "(" * 999]
)
def test_what_cannot_be_translated_is_refused(source):
    with pytest.raises(PatternError):
        translate(source)


PARTS = r"""a b 1 - . ^ $ $ | ( ( ) ) (?: (?= (?! (?<= (?<n> \k<n> \1 * + ? {2} {0,1} [ [ [^ ] ] & ~ \d \D \w \W \s \S
\b \B \n \cJ \0 \x2d \u{61} \uD83D\uDE00 \. \- \] \p{L} \P{Ll} \p{Nd} é""".split()  # noqa: SIM905
NODE = """
const [sources, texts] = JSON.parse(require("fs").readFileSync(0, "utf8"));
console.log(JSON.stringify(sources.map(source => {
    try { const regex = new RegExp(source, "u"); return texts.map(text => regex.test(text)) } catch { return null }
})))
"""


@pytest.mark.long
@pytest.mark.skipif(not shutil.which("node"), reason="needs node")
def test_random_patterns_agree_with_node():
    rng = random.Random(1)
    sources = ["".join(rng.choices(PARTS, k=rng.randint(1, 7))) for _ in range(20_000)]
    texts = ["".join(rng.choices("aab1-\n\r &[.é\u0661\ufeff", k=rng.randint(0, 4))) for _ in range(150)]
    run = subprocess.run(["node", "-e", NODE], input=json.dumps([sources, texts]), capture_output=True, text=True)
    valid = {source: found for source, found in zip(sources, json.loads(run.stdout), strict=True) if found}
    wrong, refused = [], []
    for source, expected in valid.items():
        try:
            if [matches(source, text) for text in texts] != expected:
                wrong.append(source)
        except PatternError:
            refused.append(source)
    assert wrong == []
    assert len(refused) < len(valid) / 100
