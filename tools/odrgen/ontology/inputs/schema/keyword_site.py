"""The place at which a keyword is read, and the ways to report on it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from odrgen.base.codes.input_codes import SchemaCode
from odrgen.ontology.inputs.schema.drafts import SchemaDraft
from odrgen.ontology.inputs.schema.schema_documents import SchemaDocument
from odrgen.ontology.inputs.schema.schema_findings import Findings
from odrgen.ontology.model.freezing import fill_in
from odrgen.ontology.model.json_values import canonical_json, kind_of
from odrgen.ontology.model.subschemas import Pointer, SchemaNode

_KINDS = {"object": "an object", "array": "a list", "string": "text"}


class Builder(Protocol):
    """What the keywords need from the schema reader: building subschemas and definitions, and queueing references."""

    findings: Findings
    asserts_formats: bool

    def child(self, site: "KeywordSite", keys: Pointer, raw: Any) -> SchemaNode: ...
    def define(self, site: "KeywordSite", keys: Pointer, raw: Any) -> None: ...
    def refer(self, site: "KeywordSite", keyword: str) -> None: ...


@dataclass(slots=True)
class KeywordSite:
    """A node that is being filled in, with its raw JSON and the document and draft that it is read in."""

    builder: Builder
    document: SchemaDocument
    draft: SchemaDraft
    node: SchemaNode
    raw: Any

    def expect(self, holds: object, keys: Pointer, value: Any, wanted: str, remedy: str = "") -> bool:
        """Return whether a condition holds, and if not report that the value must be `wanted`."""
        if not holds:
            problem = f"must be {wanted}, not {described(value)}"
            self.builder.findings.error(SchemaCode.BAD_VALUE, self.node, keys, problem, remedy or "Correct the value.")
        return bool(holds)

    def entries(self, key: str, value: Any) -> dict[str, Any]:
        """Return a keyword's value if it is an object, and if not report that."""
        return value if self.expect(isinstance(value, dict), (key,), value, "an object") else {}

    def annotate(self, key: str, value: Any) -> None:
        fill_in(self.node, annotations={**self.node.annotations, key: value})

    def ignore(self, key: str, reason: str, remedy: str, *, any_key: bool = False) -> None:
        """Warn of a keyword that has no effect where it is written. With `any_key`, all keys are one cause."""
        self.builder.findings.skip(SchemaCode.IGNORED_KEYWORD, self.node, key, reason, remedy, any_key=any_key)

    def give_up(self, key: str, reason: str, remedy: str) -> None:
        """Warn of a keyword that has an effect which the shapes will not enforce."""
        self.builder.findings.skip(SchemaCode.UNCHECKED, self.node, key, reason, remedy)


KeywordRule: TypeAlias = Callable[[KeywordSite, str, Any], None]


def described(value: Any) -> str:
    """Return a value as a message names it: by its kind, unless it is short."""
    return (value and _KINDS.get(kind_of(value))) or canonical_json(value)
