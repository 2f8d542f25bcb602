import subprocess
import sys

import pytest

from odrgen.records.mining.tags.syntax_checks import check_parse

VALID = {
    "a.py": "def a():\n    return {1: 2}\n",
    "a.js": "import a from 'a';\nexport const b = () => <p>it's {a}</p>;\n",
    "a.ts": "export const a = <T>(b: T) => <T>b;\n",
    "a.tsx": "export const A = (b: B) => <p>{b}</p>;\n",
    "a.go": "package a\n\ntype A struct{}",
    "A.java": "public record A(int b) {}\n",
    "a.kt": "fun a() = listOf(1).map { it }\n",
    "A.cs": "namespace N;\npublic class A(int b) { int[] c = [b]; }\n",
    "a.rs": "mod absent;\npub async fn a() {}\n",
    "a.rb": "def a = [1].map { _1 }\n",
    "a.sh": "case $1 in a) b ;; esac\n",
}


@pytest.mark.parametrize("name", VALID)
def test_a_file_parses_until_a_bracket_is_left_open(name):
    assert check_parse(name, VALID[name]) == ("ok", "")
    assert check_parse(name, f"{VALID[name]}\nb() {{ c\n").result == "fail"


@pytest.mark.parametrize(
    ("name", "text", "detail"),
    [
        ("a.py", "def a():\nreturn 1\n", "line 2: expected an indented block"),
        ("a.rb", "class A\n  def b\n    1\nend\n", "`end` is missing"),
        ("a.sh", "if a; then\n  b\n", "`fi` is missing"),
        ("a.go", "package a\n\nfunc a() {}\n}\n", "line 4: a `}` has no `{`"),
        ("A.java", "class A {\n  int b = 1 // One.\n}\n", "line 2: a `;` is missing"),
        ("A.cs", "class A {\n  int B() {\n    return 1\n  }\n}\n", "line 3: a `;` is missing"),
        ("a.rs", "use a::b\n\nfn c() {}\n", "line 1: a `;` is missing"),
        ("a.js", 'a("b");\nc("d);\n', 'line 2: a `"` is not closed'),
        ("a.sh", 'echo "a\n', 'a `"` is not closed'),
        ("a.js", "a();\n<<<<<<< ours\nb();\n=======\nc();\n>>>>>>> theirs\n", "line 2: a merge conflict"),
    ],
)
def test_a_certain_fault_fails(name, text, detail):
    parse = check_parse(name, text)
    assert parse.result == "fail"
    assert detail in parse.detail


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.py", "type A[B] = list[B]\n"),
        ("A.java", "class A { void a(Object b) { if (b instanceof C.D(var e)) {} } } // :)\n"),
        ("a.go", "package a\n\nvar a = new(B{})\n"),
        ("a.go", 'package a\n\nvar a, b = new("c"), \'"\'\n'),
        ("A.java", "class A {\n  value B c;\n}\n"),
        ("a.ts", "const a = sql<{ b: 1 }>`c`\n"),
        ("a.js", "// @flow\nfunction a(b: ?string): void {}\n"),
        ("A.cs", "class A {\n#if B\n  void C(int d) {\n#else\n  void C() {\n#endif\n  }\n}\n"),
        ("a.sh", "for a do case $a in b) c ;; esac; done\n"),
    ],
)
def test_valid_code_that_a_parser_may_not_know_does_not_fail(name, text):
    assert check_parse(name, text).result != "fail"


@pytest.mark.long
def test_nesting_is_parsed_up_to_a_limit():
    assert check_parse("a.js", "[" * 9000 + "]" * 9000).result == "ok"
    too_deep = ("skipped", "it is nested more than 10,000 deep")
    assert check_parse("a.js", "[" * 11_000 + "]" * 11_000) == too_deep
    assert check_parse("A.java", "class A {" + "(" * 11_000) == too_deep


def test_indentation_that_would_crash_the_grammar_is_refused():
    text = "".join(f"{' ' * depth}if a:\n" for depth in range(600)) + f"{' ' * 600}'b'"
    assert check_parse("a.py", text) == ("skipped", "it is indented in more than 250 ways")


@pytest.mark.long
def test_the_library_and_a_grammar_are_loaded_only_to_parse():
    loaded = "print(*sorted(name for name in sys.modules if name.startswith('tree_sitter') and '.' not in name))"
    program = (
        f"import sys, odrgen.records.code.scaffold, odrgen.cli.adr.tag_commands as commands; {loaded};"
        f"commands.tag_checks.check_parse('a.go', ''); {loaded}"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "\ntree_sitter tree_sitter_go\n"
