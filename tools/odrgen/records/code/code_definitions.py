"""Finds the classes, functions and exports that a source file defines, by patterns over its masked code."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from odrgen.records.code.parsed_source import DECORATOR, MaskedText, ParsedSource
from odrgen.records.code.source_languages import language_of, suffix_of

_OTHER_SUFFIXES = frozenset({".scala", ".swift", ".php", ".dart", ".cpp", ".hpp", ".h"})
# Each captures the words that declare a name, and the name. A gap of one space stands for any spaces or tabs.
_ANNOTATED = rf"(?:(?:{DECORATOR}++|@[\w.]+(?:\([^()\n]*\))?) ){{0,8}}"
_TYPE = (
    rf"[\t\x20]{{0,8}}{_ANNOTATED}(?:[a-z]+ ){{0,4}}"
    r"(@?interface|class|enum|record|struct|trait|protocol|object|module) ([A-Z]\w*)"
)
_SCRIPT = (
    rf"{_ANNOTATED}((?:export )(?:(?:default|declare|abstract|async) ){{0,3}}"
    r"(?:class|function|const enum|const|let|var|interface|type|enum)|class) (?!extends\b)(\w+)",
    r"()(?:export )?(?:default )?(?:async )?"
    r"(?:function[\x20*]+|(?:const|let) (?=\w+ = (?:async )?(?:\(|function\b)))(\w+)",
    r"()(?:module\.)?exports\.(\w+) =",
    r"()(?:export |module\.)(default|exports)\b",
)
_FORMS = {
    "python": (r"(class|def|async def) ([^\W\d_]\w*)",),
    "javascript": _SCRIPT,
    "typescript": _SCRIPT,
    "go": (r"(type|func) ([A-Z]\w*)", r"()func \([^()\n]*\) ([A-Z]\w*)", r"()func (main)\("),
    "rust": (r"(pub (?:async fn|const fn|unsafe fn|fn|struct|enum|trait|type|const|mod)) (\w+)", r"()fn (main)\("),
    "java": (_TYPE,),
    "csharp": (_TYPE,),
    "kotlin": (_TYPE, rf"(){_ANNOTATED}(?:[a-z]+ ){{0,4}}fun (?:<[^\n(]*?> )?(?:[\w<>?]+\.)*(\w+)\("),
    "ruby": (_TYPE, r"(def) ([^\W\d_]\w*)(?![\w.])"),
    "shell": (r"(function) ([^\W\d_]\w*)", r"()([^\W\d_][\w:.-]*)[\t\x20]*\(\)"),
    None: (_TYPE,),
}
_PATTERNS = {
    language: [re.compile(form.replace(" ", r"[ \t]+")) for form in forms] for language, forms in _FORMS.items()
}
_EXPORTED = re.compile(
    r"\b(?:export\s*|exports\s*=\s*)\{([^{}]*)\}|\b(?:export\s+default|exports(?:\.\w+)?\s*=)\s*(\w+)"
)
_HIDDEN = re.compile(r"\b(?:private|protected|internal)\b")


class Definition(NamedTuple):
    """A name that a source file defines."""

    line: int
    """Its line, counting from 0."""
    words: tuple[str, ...]
    """The keywords directly before the name, such as `async def`. Some kinds of definition have none."""
    name: str
    is_public: bool


def may_define(file: str) -> bool:
    """Return whether a file's suffix is that of a language whose definitions can be found."""
    return bool(language_of(file, "")) or suffix_of(file) in _OTHER_SUFFIXES


def definitions(file: str, text: str) -> Iterator[Definition]:
    """Yield a file's definitions in order, ignoring comments and literals."""
    if language := language_of(file, text):
        return definitions_in(ParsedSource(text, language))
    return _definitions(MaskedText(text, frozenset()), None)


def definitions_in(source: ParsedSource) -> Iterator[Definition]:
    """Yield the definitions of a file that is already parsed."""
    return _definitions(source.masked, source.language.name)


def _definitions(masked: MaskedText, language: str | None) -> Iterator[Definition]:
    code, continued = masked
    is_script = language in ("javascript", "typescript")
    is_module = is_script and bool(re.search(r"\bexports?\b", code))
    exports = _EXPORTED.findall(code) if is_module else []
    exported = {word for groups in exports for word in re.findall(r"\w+", " ".join(groups))}
    for number, line in enumerate(code.split("\n")):
        match = next(filter(None, (pattern.match(line) for pattern in _PATTERNS[language])), None)
        if not match or number in continued:
            continue
        before, name = line[: match.start(2)], match[2]
        if is_module:
            is_public = "export" in line[: match.end()] or name in exported
        elif language in ("java", "csharp"):
            is_public = "public" in before
        else:
            is_public = not _HIDDEN.search(before) and name[0] != "_"
        yield Definition(number, tuple(match[1].lstrip("@").split()), name, is_public)
