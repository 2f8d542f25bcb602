"""Generated patterns in the regex engines that SHACL engines use."""

import base64
import json
import random
import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pytest

from odrgen.ontology.inputs.schema.pattern_syntax import PatternError
from odrgen.ontology.inputs.schema.patterns import translate
from odrgen.ontology.model.string_formats import FORMATS

SAXON = Path("/usr/share/java/Saxon-HE.jar")
HAS_JAVA = SAXON.exists() and shutil.which("javac")
NEEDS_JAVA = pytest.mark.skipif(not HAS_JAVA, reason="needs a JDK and Saxon (default-jdk-headless, libsaxonhe-java)")
ENGINES = ["python", "node", "node-u", *(pytest.param(name, marks=NEEDS_JAVA) for name in ("java", "saxon"))]
pytestmark = [pytest.mark.long, pytest.mark.skipif(not shutil.which("node"), reason="needs node")]

PARTS = r"""a b 1 - . . ^ $ $ | ( ( ) ) (?: (?= (?! (?<= (?<n> \k<n> \1 * + ? {2} {0,1} [ [ [^ ] ] & ~ \d \D \w \W \s
\S \b \B \n \r \cJ \0 \x2d \u{61} \uD83D\uDE00 \. \- \] \/ \p{L} \P{Ll} \p{Zs} é [^a] [^\n] [^\0-\x1f] [\0-\x7f] (a|$)
(.) (?!a) (?=.*1) (?!.$) [a&&b] [+--]""".split()  # noqa: SIM905
FORMAT_TEXTS = """2024-02-29 2023-02-29 0000-01-01 23:59:60Z 00:29:60+00:30 00:28:60+00:30 1999-01-01t15:59:60-08:00
P1Y2D PT P2W a.b@example.org é@é.example a-1.example -a a- é。b 192.0.2.1 1::f 1::2::3 https://u@[::1]:80/a?b#c //a ../a
a:é a:\U00020000 \U00020000.example a:?\ue000 a:\ue000 a:\ufdd0 /a/{b:1}{?c} /a~0 /~2 0# 12/a
01234567-89ab-CDEF-0123-456789abcdef""".split()  # noqa: SIM905
NODE = """
const [flags, regexes, texts] = JSON.parse(require("fs").readFileSync(0, "utf8"));
for (const source of regexes) {
    try { const regex = new RegExp(source, flags); console.log(texts.map(text => +regex.test(text)).join("")) }
    catch { console.log("") }
}
"""


def search(engine, regexes, texts):
    """Return, for each regex, whether it is found in each text. The list is empty if the engine refuses the regex."""
    if engine == "python":
        return {regex: [bool(re.search(regex, text)) for text in texts] for regex in regexes}
    if engine.startswith("node"):
        command, given = ["node", "-e", NODE], json.dumps([engine.partition("-")[2], regexes, texts])
    else:
        command = ["java", "-cp", SAXON, Path(__file__).with_name("JudgePatterns.java"), engine]
        given = "\n".join([",".join(map(encoded, texts)), *map(encoded, regexes), ""])
    lines = subprocess.run(command, input=given, capture_output=True, text=True, check=True).stdout.splitlines()
    return {regex: [digit == "1" for digit in line] for regex, line in zip(regexes, lines, strict=True)}


def encoded(text):
    return base64.b64encode(text.encode()).decode()


def regexes_of(pattern):
    return {pattern.regex}.union(*map(regexes_of, pattern.refused))


def verdicts(engine, patterns, texts):
    """Return each pattern's verdicts, as a SHACL engine built on this regex engine would reach them."""
    found = search(engine, sorted(set().union(*map(regexes_of, patterns))), texts)
    assert [regex for regex, answers in found.items() if not answers] == []

    def matches(pattern, index):
        return found[pattern.regex][index] and not any(matches(refused, index) for refused in pattern.refused)

    return {pattern: [matches(pattern, index) for index in range(len(texts))] for pattern in patterns}


@cache
def random_cases():
    """Return texts, and the translations of random patterns with the verdicts of ECMA-262 on their sources."""
    rng = random.Random(1)
    frames = ["{}", "{}", "^{}", "{}$", "^{}$", "^{}$"]
    sources = [rng.choice(frames).format("".join(rng.choices(PARTS, k=rng.randint(1, 5)))) for _ in range(8000)]
    texts = sorted({"".join(rng.choices("aaab1-\n\n\r &.é\u0661\u2028", k=rng.randint(0, 4))) for _ in range(200)})
    expected, refused = {}, 0
    for source, answers in search("node-u", sources, texts).items():
        try:
            expected |= {translate(source): answers} if answers else {}
        except PatternError:
            refused += 1
    assert refused < len(expected) / 100
    return texts, expected


@pytest.mark.parametrize("engine", ENGINES)
def test_random_patterns_mean_what_their_sources_do(engine):
    texts, expected = random_cases()
    patterns = [pattern for pattern in expected if engine == "python" or not pattern.obstacle]
    assert len(patterns) > len(expected) / 2
    found = verdicts(engine, patterns, texts)
    assert [pattern.source for pattern in patterns if found[pattern] != expected[pattern]] == []


@pytest.mark.parametrize("engine", ENGINES[1:])
def test_formats_mean_the_same_as_in_python(engine):
    # No text is empty, on which Saxon 9.9 crashes with some valid patterns.
    starts = [*FORMAT_TEXTS, "a" * 64, "a." * 127 + "a"]
    texts = [text + end for text in starts for end in ("", "\n", "\r\n", "\x85")]
    found = verdicts(engine, FORMATS.values(), texts)
    for name, pattern in FORMATS.items():
        accepted = [text for text, verdict in zip(texts, found[pattern], strict=True) if verdict]
        assert accepted == list(filter(pattern.matches, texts)) != [], name


@pytest.mark.parametrize("engine", ENGINES)
def test_characters_above_the_basic_plane(engine):
    sources = [r"^[^\x00-\x1f]+$", r"^[\x00-\x7f]+$", r"^[\u0080-\uFFFF]+$", r"^[a\u{1F600}-\u{1F602}]{2}$", "^😀+$"]
    texts = ["😀😀", "a😁", "😃😃", "é", "a", "\U00020000"]
    expected = search("node-u", sources, texts)
    found = verdicts(engine, [translate(source) for source in sources], texts)
    assert {pattern.source: answers for pattern, answers in found.items()} == expected
