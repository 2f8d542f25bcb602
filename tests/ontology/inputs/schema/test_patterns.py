import pytest

from odrgen.ontology.inputs.schema.pattern_syntax import PatternError
from odrgen.ontology.inputs.schema.patterns import translate, translate_declared

pytestmark = pytest.mark.filterwarnings("error")


def matches(source, text):
    return translate(source).matches(text)


@pytest.mark.parametrize(
    "source",
    [r"^[A-Z]{2}[0-9-]+$", r"^(a|b)\.\1$|^c$", r"[-a]/[^,]*?", r"[\s\S]é", "^.+$", "^[^/]+$", ".*a.*", "^a(/|$)"],
)
def test_what_already_means_the_same_is_left_alone(source):
    assert (translate(source).regex, translate(source).obstacle) == (source, "")


@pytest.mark.parametrize(
    "source",
    [r"^(?!a$)(?=.*\d)\w+$", r"\bab\b", r"^[^\x00-\x1f]*$", "^[^/]{1,9}$", r"^[\u{1F600}-\u{1F64F}]+$", r"\S$"],
)
def test_what_xpath_lacks_is_said_in_another_way(source):
    assert translate(source).obstacle == ""


@pytest.mark.parametrize(
    ("source", "reason", "good", "bad"),
    [
        ("a(?!b)", "lookahead", "ac", "ab"),
        (r"a\Bb?", "word boundary", "ab", "a"),
        (r"^(a)?\1b", "optional group", "b", "ab"),
        ("^a[^b]$", "line break", "a\n", "aa\n"),
        (r"^\p{L}+$", "U+FFFF", "é\U00020000", "\U0001f600"),
    ],
)
def test_what_has_no_portable_form_is_enforced_and_says_why(source, reason, good, bad):
    assert reason in translate(source).obstacle
    assert matches(source, good)
    assert not matches(source, bad)


@pytest.mark.parametrize(("source", "good"), [(r"^\w+$", "é"), ("(?i)^a$", "A"), ("^a{,2}$", "aa"), ("^[]a]$", "]")])
def test_a_declared_pattern_keeps_a_meaning_that_only_python_gives_it(source, good):
    assert translate_declared(source).obstacle
    assert translate_declared(source).matches(good)


@pytest.mark.parametrize(
    ("source", "good", "bad"),
    [
        (r"^\d$", "1", "\u0661"),
        (r"^\w$", "_", "é"),
        (r"a\b", "aé", "ab"),
        (r"^.$", "\U0001f600", "\r"),
        (r"^\s$", "\ufeff", "\x1c"),
        (r"^a$", "a", "a\n"),
        (r"^.+$", "a b", "a\rb"),
        (r"^a(/|$)", "a/\n", "a\n"),
        (r"^[^/]{1,2}$", "a\n", "ab\n"),
        (r"^(?!a$)(?=.*\d)\w+$", "a1", "ab"),
        (r"\bab\b", "-ab\n", "abc"),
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
