"""Collects the errors in a schema, and the keywords that will go unchecked."""

from collections.abc import Collection
from difflib import get_close_matches
from functools import cache
from typing import Any

from odrgen.base.codes.input_codes import SchemaCode
from odrgen.base.diagnostics import Diagnostic, Problems
from odrgen.ontology.inputs.schema.drafts import ANNOTATIONS, KEYWORDS
from odrgen.ontology.model.subschemas import Pointer, SchemaNode, Unchecked, pointer_text

_BY_LOWER_CASE = {keyword.lower(): keyword for keyword in sorted(KEYWORDS)}
_SIGNS_OF_A_SCHEMA = frozenset({"type", "properties", "$ref", "enum", "const", "items", "oneOf", "anyOf", "allOf"})
_LIKENESS = 0.8


class Findings:
    """The diagnostics of one schema build, and the unchecked keywords of each node."""

    def __init__(self, problems: Problems, annotations: Collection[str]) -> None:
        self.failed = False
        self.unchecked: dict[SchemaNode, list[Unchecked]] = {}
        self._problems = problems
        self._annotations = ANNOTATIONS.union(annotations)
        self._unknown_keys: dict[str, list[SchemaNode]] = {}

    def fail(self, *diagnostics: Diagnostic) -> None:
        self.failed = True
        self._problems.add(*diagnostics)

    def error(self, code: SchemaCode, node: SchemaNode, keys: Pointer, problem: str, remedy: str) -> None:
        pointer = (*node.pointer, *keys)
        self.fail(Diagnostic(code, f"#{pointer_text(pointer)} {problem}", node.file.locate(pointer), remedy))

    def warn(self, code: SchemaCode, node: SchemaNode, keyword: str, problem: str, remedy: str) -> None:
        pointer = (*node.pointer, keyword)
        self._problems.warn(code, f"#{pointer_text(pointer)} {problem}", node.file.locate(pointer), remedy)

    def skip(self, code: SchemaCode, node: SchemaNode, keyword: str, reason: str, remedy: str) -> None:
        """Record and warn of a keyword that the shapes will not enforce."""
        self._note(node, keyword, reason)
        self.warn(code, node, keyword, f"is not checked: {reason}", remedy)

    def other_key(self, node: SchemaNode, key: str, value: Any) -> None:
        """Report a key that is no keyword, unless it is a known annotation or starts with `x-`."""
        if key in self._annotations or key.startswith(("x-", "X-")):
            return
        reason = "it is no keyword of JSON Schema"
        if isinstance(value, dict) and not _SIGNS_OF_A_SCHEMA.isdisjoint(value) and not _same_but_for_case(key):
            remedy = "It looks like a property: move it into 'properties'."
            self.skip(SchemaCode.UNKNOWN_KEYWORD, node, key, reason, _suggestion(key) + remedy)
        elif suggestion := _suggestion(key):
            remedy = f"{suggestion}If it is a note of your own, start its name with 'x-'."
            self.skip(SchemaCode.UNKNOWN_KEYWORD, node, key, reason, remedy)
        else:
            self._note(node, key, reason)
            self._unknown_keys.setdefault(key, []).append(node)

    def finish(self) -> None:
        """Warn once of each unknown key that looks like neither a keyword nor a property."""
        for key, nodes in self._unknown_keys.items():
            uses = f" ({len(nodes)} uses of {key!r})" if len(nodes) > 1 else ""
            problem = f"is not checked: it is no keyword of JSON Schema{uses}"
            remedy = "If it is a note of your own, start its name with 'x-'."
            self.warn(SchemaCode.UNKNOWN_KEYWORD, nodes[0], key, problem, remedy)

    def _note(self, node: SchemaNode, keyword: str, reason: str) -> None:
        entry = Unchecked(keyword, node.file.name, pointer_text((*node.pointer, keyword)), reason)
        self.unchecked.setdefault(node, []).append(entry)


def _same_but_for_case(key: str) -> bool:
    return key.lower() in _BY_LOWER_CASE


@cache
def _suggestion(key: str) -> str:
    nearest = get_close_matches(key.lower(), _BY_LOWER_CASE, n=1, cutoff=_LIKENESS) or [
        keyword for keyword in _BY_LOWER_CASE if sorted(keyword) == sorted(key.lower())
    ]
    return f"Did you mean {_BY_LOWER_CASE[nearest[0]]!r}? " if nearest else ""
