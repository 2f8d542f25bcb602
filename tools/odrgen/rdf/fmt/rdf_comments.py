"""Finds the comments in an RDF document that has already parsed, and the subject that each one stays with."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from odrgen.base.diagnostics import OdrgenError
from odrgen.base.files.read import decode
from odrgen.rdf.datasets import parse_dataset
from odrgen.rdf.lexical import COMMENT, STRING, TURTLE_IRI
from odrgen.rdf.parsing.syntaxes import Syntax
from odrgen.rdf.terms import Term, literal_parts

_QUOTED = f"{STRING}|{TURTLE_IRI}"
_IN_WORD = r"""[^ \t\n#<"'\[\](){};,\\.]"""
_UP_TO_COMMENT = re.compile(rf"""(?:[^#<"'\\]++|\\.|{_QUOTED})*+""", re.DOTALL)
_TOKEN = re.compile(
    rf"{COMMENT}|{_QUOTED}|(?:\.(?=[0-9])|\\.|{_IN_WORD})(?:\\.|{_IN_WORD}|\.++(?={_IN_WORD}|\\))*+|[^ \t\n]", re.DOTALL
)
_LEADING = re.compile(rf"(?:\s*{COMMENT})*+\s*")
_XML = re.compile(r"<!\[CDATA\[.*?\]\]>|<!--(.*?)-->|(<)[^!?]", re.DOTALL)
_DIRECTIVE_LENGTHS = {"@prefix": 4, "@base": 3, "@version": 3, "prefix": 3, "base": 2, "version": 2}
_MARK = "<urn:odrgen:comment>"


@dataclass(slots=True)
class Comments:
    """A document's comments, by where they are written back. Each text is whole lines that start with `#`."""

    header: str = ""
    by_subject: dict[Term, str] = field(default_factory=dict)
    footer: str = ""
    unplaced: list[int] = field(default_factory=list)
    """The lines of those that have nowhere to go."""


@dataclass(slots=True)
class _Statement:
    """A directive, the opening of a graph, or triples up to their full stop."""

    tokens: list[str] = field(default_factory=list)
    comments: list[re.Match[str]] = field(default_factory=list)

    @property
    def directive_length(self) -> int | None:
        return _DIRECTIVE_LENGTHS.get(self.tokens[0].lower()) if self.tokens else None

    @property
    def is_about_blank_node(self) -> bool:
        return self.tokens[0].startswith(("_:", "[", "("))


def find_comments(content: bytes, path: Path, syntax: Syntax, base: str | None, lenient: bool) -> Comments:
    """Return the comments of a document that is known to parse."""
    if syntax is Syntax.JSONLD:
        return Comments()
    if syntax is Syntax.RDFXML:
        return _xml_comments(_xml_text(content, path))
    text = decode(content, path, may_hold_nul=True).replace("\r\n", "\n").replace("\r", "\n")
    end = _header_end(text)
    comments = Comments(_header(text[:end]))
    up_to_comment = _UP_TO_COMMENT.match(text, end)
    if up_to_comment and up_to_comment.end() < len(text):
        statements = list(_statements(text, end))
        _hand_to_owners(statements)
        _place(comments, statements, path, base, lenient)
    return comments


def _header_end(text: str) -> int:
    """Return where the leading comments end. Of several paragraphs, one that touches the first block is left out."""
    leading = _LEADING.match(text)
    assert leading
    start = leading[0].lstrip()
    gaps = [gap.end() for gap in re.finditer(r"\n[ \t]*\n", start)]
    first = _TOKEN.match(text, leading.end())
    if gaps and first and first[0].lower() not in _DIRECTIVE_LENGTHS:
        return leading.end() - len(start) + gaps[-1]
    return leading.end()


def _header(text: str) -> str:
    return re.sub(r"\n{3,}", "\n\n", _lines(text.strip().split("\n"))) if text.strip() else ""


def _lines(lines: Iterable[str]) -> str:
    return "".join(line.replace("\ufeff", "").strip() + "\n" for line in lines)


def _statements(text: str, start: int) -> Iterator[_Statement]:
    """Yield the statements from `start` on. The last may have no tokens, and holds the comments that end the file."""
    current, previous, previous_end = _Statement(), None, 0
    for token_match in _TOKEN.finditer(text, start):
        token = token_match[0]
        if token[0] == "#":
            trails = previous and not current.tokens and text.find("\n", previous_end, token_match.start()) < 0
            (previous if previous and trails else current).comments.append(token_match)
        elif token == "{":
            current.tokens.clear()
        elif token != "}" or current.tokens:
            current.tokens.append(token)
            if token in ".}" or len(current.tokens) == current.directive_length:
                yield current
                current, previous, previous_end = _Statement(), current, token_match.end()
    yield current


def _hand_to_owners(statements: list[_Statement]) -> None:
    """Move each labelled blank node's comments to the one subject that refers to it, with which it is written."""
    owners: dict[str, list[_Statement]] = {}
    for statement in statements:
        for label in {token for token in statement.tokens[1:] if token.startswith("_:")}:
            owners.setdefault(label, []).append(statement)
    for statement in statements:
        owner, visited = statement, set[str]()
        while statement.comments and owner.tokens and len(owners.get(label := owner.tokens[0], ())) == 1:
            if label in visited:
                break
            visited.add(label)
            (owner,) = owners[label]
        if owner is not statement and not owner.is_about_blank_node:
            owner.comments += statement.comments
            statement.comments = []


def _place(comments: Comments, statements: list[_Statement], path: Path, base: str | None, lenient: bool) -> None:
    """Sort the statements' comments into the header, the subjects, the footer and those that cannot be kept."""
    # Prefixes and the base may change down the file, so the parser resolves each subject, in a probe document.
    texts: list[str] = []
    probe_lines, waiting, in_opening = [], [], True
    for statement in statements:
        waiting += statement.comments
        if statement.directive_length:
            probe_lines.append(" ".join(statement.tokens))
            if in_opening:
                comments.header += _lines(comment[0] for comment in waiting)
                waiting = []
            continue
        in_opening = False
        if not statement.tokens:
            comments.footer = _lines(comment[0] for comment in waiting)
        elif statement.is_about_blank_node:
            comments.unplaced += _line_numbers(waiting[:1])
        elif waiting:
            probe_lines.append(f"{statement.tokens[0]} {_MARK} {len(texts)} .")
            texts.append(_lines(comment[0] for comment in waiting))
        waiting = []
    probe = parse_dataset("\n".join(probe_lines), path, Syntax.TURTLE, base=base, lenient=lenient)
    for graph in probe.graphs.values():
        for subject, pairs in graph.by_subject.items():
            numbers = sorted(int(literal_parts(number).text) for _, number in pairs)
            comments.by_subject[subject] = "".join(texts[number] for number in numbers)


def _line_numbers(comments: list[re.Match[str]]) -> list[int]:
    return [comment.string.count("\n", 0, comment.start()) + 1 for comment in comments]


def _xml_text(content: bytes, path: Path) -> str:
    try:
        return decode(content, path)
    except OdrgenError:
        return content.decode("latin-1")


def _xml_comments(text: str) -> Comments:
    """Return the comments of RDF/XML. Only those before the root element can be kept, as the header."""
    comments, in_opening, line, position = Comments(), True, 1, 0
    for part in _XML.finditer(text) if "<!--" in text else ():
        in_opening = in_opening and not part[2]
        if part[1] is not None and in_opening:
            comments.header += _lines(f"# {comment_line.strip()}" for comment_line in part[1].strip().split("\n"))
        elif part[1] is not None:
            line, position = line + text.count("\n", position, part.start()), part.start()
            comments.unplaced.append(line)
    return comments
