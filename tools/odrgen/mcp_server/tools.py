"""The description of a tool, and the parameters that several tools share."""

from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

Effect = Literal["reads", "adds", "changes"]

Root = Annotated[
    str | None,
    Field(description="Another folder of records, in the repository or a sibling root. Default: the server's own."),
]
RecordId = Annotated[str | int, Field(description="A record's id (`ADR-0012`), number (`12`) or file, as in `list`.")]
Apply = Annotated[bool, Field(description="Write the change. Otherwise only its diff is returned.")]


class Tool(NamedTuple):
    """An MCP tool: its function, its effect on files, and its name."""

    function: Callable[..., object]
    """Takes a `Visit` and then the tool's parameters, and returns JSON. Its docstring describes the tool."""
    effect: Effect = "reads"
    name: str | None = None
    """By default the function's name, less any `_tool` at its end."""
    leading: tuple[str, ...] = ()
    """The keys, at any depth, that get most of the room in an answer that `--brief` must cut."""
    arranged: Callable[[Any], Any] = lambda answer: answer
    """Returns such an answer with the most important items of its lists first."""
