"""The article model.

These pydantic classes both validate an article and generate the published JSON Schema. Their names and docstrings
appear in `document.schema.json`.
"""

import json
from typing import Annotated, Any, Final, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from odrgen.text.markup.source import BlockKind, Markup, SpanKind

FORMAT: Final = "odrgen-document/1"

Line: TypeAlias = Annotated[int, Field(ge=1)]
ArticleType: TypeAlias = Literal[
    "decision", "concept", "how-to", "reference", "glossary", "troubleshooting", "topic", "unknown"
]
UnitType: TypeAlias = Literal[
    "introduction", "status", "context", "drivers", "options", "decision", "consequences",
    "concept", "prerequisites", "procedure", "example", "reference", "glossary",
    "problem", "cause", "solution", "links", "unknown",
]  # fmt: skip
State: TypeAlias = Literal["ready", "degraded", "blocked"]


class _Part(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


class Inline(_Part):
    """An inline attribute: a run of text of one kind."""

    type: SpanKind
    text: str
    """The text as a reader sees it, children included."""
    line: Line
    target: str = ""
    children: tuple["Inline", ...] = ()


class Component(_Part):
    """A block: a paragraph, a list, a piece of code, a table, or a part of one."""

    type: BlockKind
    line: Line
    end_line: Line
    text: str = ""
    """Its own text as a reader sees it, children excluded. Code and unknown blocks are kept as written."""
    level: Annotated[int, Field(ge=0)] = 0
    """The level of a heading."""
    info: str = ""
    """The language of code, the name of a directive or admonition, `ordered` for a list, or `head` for a row."""
    inlines: tuple[Inline, ...] = ()
    children: tuple["Component", ...] = ()


class Unit(_Part):
    """A second-level heading and all that stands under it, or what comes before the first."""

    type: UnitType
    title: str | None
    line: Line
    end_line: Line
    components: Annotated[tuple[Component, ...], Field(min_length=1)]


class Metadata(_Part):
    """Front matter and document attributes. Keys other than these may hold anything."""

    model_config = ConfigDict(extra="allow")

    title: str | None = None
    description: str | None = None
    type: str | None = None
    tags: str | list[str] | None = None
    keywords: str | list[str] | None = None


class Article(_Part):
    """The content of a document: its type, metadata and units."""

    type: ArticleType
    type_from: Literal["metadata", "units"]
    title: str | None
    description: str | None
    metadata: Metadata
    unknown_metadata: dict[str, Any] = Field(default_factory=dict)
    """Entries that do not fit `metadata`, as they were written."""
    front_matter: str = ""
    """The front matter as written, with its fences and comments, even where it is broken."""
    heading: Component | None = None
    """The first-level heading that opens the document."""
    units: tuple[Unit, ...]


class Heading(_Part):
    """A node of the heading tree."""

    text: str
    level: Annotated[int, Field(ge=1)]
    line: Line
    children: tuple["Heading", ...] = ()


class Link(_Part):
    """A link or an image."""

    text: str
    target: str
    line: Line
    resolves: bool | None
    """Whether the target exists. Null where the target is not local."""


class Finding(_Part):
    """A diagnostic about this document."""

    code: str
    severity: Literal["error", "warning"]
    line: Line
    column: Line
    message: str
    remedy: str


class Verdict(_Part):
    """Whether a document can be used for one purpose."""

    state: State
    maps_to: str | None
    """The type that the article becomes for that purpose."""
    reasons: tuple[str, ...]


class Readiness(_Part):
    """A verdict for each purpose."""

    dita: Verdict
    schema_org: Verdict
    retrieval: Verdict


class Document(_Part):
    """One source file, after all five stages. Lines count from 1."""

    format: Literal["odrgen-document/1"]
    file: str
    markup: Markup
    article: Article
    headings: tuple[Heading, ...]
    links: tuple[Link, ...]
    images: tuple[Link, ...]
    valid: bool
    """Whether the article fits this schema as written, and has the sections that its type needs."""
    diagnostics: tuple[Finding, ...]
    readiness: Readiness

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(exclude_defaults=True)


def json_schema() -> str:
    """Return the text of `document.schema.json`."""
    schema = {"$schema": "https://json-schema.org/draft/2020-12/schema", **Document.model_json_schema()}
    return json.dumps(schema, indent=2, sort_keys=True) + "\n"


def walk(components: tuple[Component, ...]) -> list[Component]:
    """Return components and all their descendants, in reading order."""
    return [descendant for component in components for descendant in (component, *walk(component.children))]
