"""Puts a tool's answer in the form in which it is sent."""

import json
from collections.abc import Sequence

from mcp.types import CallToolResult, ContentBlock, TextContent


def reply(answer: object, notes: Sequence[str] = ()) -> CallToolResult:
    """Return a JSON object as text and as structured content, with any lines of notes in a second block."""
    text = sendable(json.dumps(answer, ensure_ascii=False))
    content: list[ContentBlock] = [TextContent(text=text)]
    if notes:
        content.append(TextContent(text=sendable("\n".join(notes))))
    return CallToolResult(content=content, structured_content=json.loads(text))


def sendable(text: str) -> str:
    """Replace surrogates, which come from file names that are not UTF-8 and would break the connection."""
    return text.encode(errors="replace").decode()
