"""Adapts docutils' block parser so that it keeps line numbers and raw inline text, and runs no directive."""

import re
from functools import cache
from typing import Any

from docutils import frontend, nodes, utils
from docutils.parsers.rst import Parser, states
from docutils.statemachine import StringList

from odrgen.base import unicode
from odrgen.base.unicode import PinnedPattern
from odrgen.text.markup.markup_limits import NESTING_LIMIT

ADMONITIONS = frozenset((
    "admonition", "attention", "caution", "danger", "error", "hint", "important", "note", "tip", "warning", "seealso",
    "todo",
))  # fmt: skip
_WITH_ARGUMENT = frozenset(("admonition", "list-table", "table", "topic", "sidebar", "container", "only", "figure"))
_DIRECTIVE = PinnedPattern(r"(?:\|([^|]++)\| ++)?([\w.+-]++(?::[\w.+-]++)*+) ?::(?: ++|$)")
_OPTION = re.compile(r":([^:`]++):(?: ++(.*)|$)")


class Raw(nodes.Inline, nodes.Element):
    """Inline text that is not parsed yet."""


class Explicit(nodes.Element):
    """A directive, target, footnote or comment: whatever opens with two dots."""


class TooDeep(nodes.Element):
    """Lines past the nesting limit."""


class _Inliner(states.Inliner):
    """Stands in for docutils' inline parser, and keeps each text unparsed."""

    def init_customizations(self, settings: Any) -> None:
        """Skip compiling the inline patterns, which are never used."""

    def parse(self, text: str, lineno: int, memo: Any, parent: Any) -> Any:
        return [Raw(text, nodes.Text(text), at=lineno)], []


class _Inert:
    """A mixin for docutils' states that limits nesting and records directives without running them.

    docutils' own classes and registries stay untouched.
    """

    def __init__(self: Any, *arguments: Any, **keywords: Any) -> None:
        self.nested_sm_cache = list[Any]()
        super().__init__(*arguments, **keywords)
        self.nested_sm_kwargs = {"state_classes": _state_classes(), "initial_state": "Body"}

    def nested_parse(self: Any, block: Any, input_offset: int, node: Any, *arguments: Any, **keywords: Any) -> Any:
        settings = self.document.settings
        if settings.depth >= NESTING_LIMIT // 2:
            node.append(TooDeep("\n".join(block), at=input_offset + 1))
            return input_offset + len(block)
        settings.depth += 1
        try:
            return super().nested_parse(block, input_offset, node, *arguments, **keywords)  # type: ignore[misc]
        finally:
            settings.depth -= 1

    def explicit_construct(self: Any, match: re.Match[str]) -> Any:
        block, _, offset, blank_finish = self.state_machine.get_first_known_indented(match.end(), strip_top=False)
        node = Explicit("\n".join(block).rstrip(), at=offset + 1, name="", argument="", options={}, body="")
        if directive := _DIRECTIVE.match(block[0]):
            name, argument = unicode.lower(directive[2]), block[0][directive.end() :]
            start, options = 1, {}
            while start < len(block) and (option := _OPTION.match(block[start])):
                options[option[1]] = Raw(option[2] or "", at=offset + start + 1)
                start += 1
            node.attributes.update(name=name, argument=argument, options=options, substitution=directive[1])
            node["body"] = "\n".join(block[start:]).strip("\n")
            if name in ADMONITIONS - _WITH_ARGUMENT and argument:
                block = StringList([argument, *[""] * (start - 1), *block[start:]], "")
                self.nested_parse(block, offset, node)
            elif name in ADMONITIONS or name in _WITH_ARGUMENT:
                self.nested_parse(block[start:], offset + start, node)
        return [node], blank_finish


@cache
def _state_classes() -> tuple[type, ...]:
    return tuple(type(state.__name__, (_Inert, state), {}) for state in states.state_classes)


def parse_tree(lines: list[str]) -> nodes.document:
    """Return docutils' tree for the lines of a document."""
    settings = frontend.get_default_settings(Parser)  # Defaults alone: no configuration file is read.
    vars(settings).update(file_insertion_enabled=False, raw_enabled=False, report_level=5, halt_level=5, depth=0)
    document = utils.new_document("", settings)
    machine: Any = states.RSTStateMachine(state_classes=_state_classes(), initial_state="Body")
    machine.run([line.expandtabs().rstrip() for line in lines], document, inliner=_Inliner())
    return document
