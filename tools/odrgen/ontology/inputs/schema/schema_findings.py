"""Collects the errors in a schema, and the keywords that will go unchecked."""

from collections.abc import Collection, Hashable
from difflib import get_close_matches
from functools import cache
from typing import Any

from odrgen.base.codes.input_codes import SchemaCode
from odrgen.base.diagnostics import Diagnostic, Problems
from odrgen.ontology.inputs.schema.drafts import ANNOTATIONS, KEYWORDS
from odrgen.ontology.model.subschemas import Pointer, SchemaFile, SchemaNode, Unchecked, pointer_text

_BY_LOWER_CASE = {keyword.lower(): keyword for keyword in sorted(KEYWORDS)}
_SIGNS_OF_A_SCHEMA = frozenset({"type", "properties", "$ref", "enum", "const", "items", "oneOf", "anyOf", "allOf"})
_LIKENESS = 0.8


class Findings:
    """The diagnostics of one schema build, and the unchecked keywords of each node."""

    def __init__(self, problems: Problems, annotations: Collection[str]) -> None:
        self.failed = False
        self.unchecked: dict[SchemaNode, list[Unchecked]] = {}
        self.standard_files: set[SchemaFile] = set()
        """The meta-schemas in use, which get no warnings because users cannot change them."""
        self._problems = problems
        self._annotations = ANNOTATIONS.union(annotations)

    def fail(self, *diagnostics: Diagnostic) -> None:
        """Report the errors of a reference. All that lead to one missing thing, or folder of URLs, have one cause."""
        self.failed = True
        for error in diagnostics:
            self._problems.add(error, cause=error.remedy if error.code is SchemaCode.REMOTE_REF else error.message)

    def error(self, code: SchemaCode, node: SchemaNode, keys: Pointer, problem: str, remedy: str) -> None:
        self.failed, pointer = True, (*node.pointer, *keys)
        message = f"#{pointer_text(pointer)} {problem}"
        self._problems.error(code, message, node.file.locate(pointer), remedy, cause=(keys[:1], problem))

    def warn(
        self, code: SchemaCode, node: SchemaNode, keyword: str, problem: str, remedy: str, cause: Hashable = None
    ) -> None:
        """Warn of a keyword. By default, the same problem with the same keyword is one cause."""
        if node.file not in self.standard_files:
            pointer = (*node.pointer, keyword)
            message = f"#{pointer_text(pointer)} {problem}"
            self._problems.warn(code, message, node.file.locate(pointer), remedy, cause=cause or (keyword, problem))

    def skip(
        self, code: SchemaCode, node: SchemaNode, keyword: str, reason: str, remedy: str, *, any_key: bool = False
    ) -> None:
        """Record and warn of a keyword that the shapes will not enforce. With `any_key`, the reason is the cause."""
        entry = Unchecked(keyword, node.file.name, pointer_text((*node.pointer, keyword)), reason)
        self.unchecked.setdefault(node, []).append(entry)
        self.warn(code, node, keyword, f"is not checked: {reason}", remedy, reason if any_key else None)

    def other_key(self, node: SchemaNode, key: str, value: Any) -> None:
        """Report a key that is no keyword, unless it is a known annotation or starts with `x-`."""
        if key in self._annotations or key.startswith(("x-", "X-")):
            return
        if isinstance(value, dict) and not _SIGNS_OF_A_SCHEMA.isdisjoint(value) and not _same_but_for_case(key):
            remedy = "It looks like a property: move it into 'properties'."
        else:
            remedy = "If it is a note of your own, start its name with 'x-'."
        self.skip(SchemaCode.UNKNOWN_KEYWORD, node, key, "it is no keyword of JSON Schema", _suggestion(key) + remedy)


def _same_but_for_case(key: str) -> bool:
    return key.lower() in _BY_LOWER_CASE


@cache
def _suggestion(key: str) -> str:
    nearest = get_close_matches(key.lower(), _BY_LOWER_CASE, n=1, cutoff=_LIKENESS) or [
        keyword for keyword in _BY_LOWER_CASE if sorted(keyword) == sorted(key.lower())
    ]
    return f"Did you mean {_BY_LOWER_CASE[nearest[0]]!r}? " if nearest else ""
