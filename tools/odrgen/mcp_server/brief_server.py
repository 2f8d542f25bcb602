"""The server of `mcp --brief`. Every answer passes through it, so no tool or resource needs to know of the limit."""

import itertools
import secrets
from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

from mcp.server import MCPServer
from mcp.server.mcpserver.exceptions import ResourceError, ToolError
from mcp.types import CallToolResult, TextContent, ToolAnnotations
from pydantic import Field

from odrgen.base.codes.front_codes import McpCode
from odrgen.base.diagnostics import failure
from odrgen.mcp_server.abridging import Abridger, Cut, json_size, shown_pointer
from odrgen.mcp_server.replies import reply, sendable
from odrgen.mcp_server.tools import Tool

_ROOM = 9_800
"""An answer is under 10,000 characters. The rest is for the keys and words that are put around what was cut."""
_ROOM_FOR_NOTES = 1_200
_ANSWERS_KEPT = 200
_MORE = "more"


class BriefServer(MCPServer):
    """A server that cuts long answers, and has the tool `more` to give the rest."""

    def __init__(self, tools: Mapping[str, Tool], name: str, **settings: Any) -> None:
        super().__init__(name, **settings)
        self._tools_by_name = tools
        self._cut_answers: deque[dict[str, tuple[Cut, Abridger]]] = deque(maxlen=_ANSWERS_KEPT)
        # A cursor of an earlier server must not lead into an answer of this one.
        self._cursors = map(f"{secrets.token_hex(3)}-{{}}".format, itertools.count(1))
        self.add_tool(self._more, _MORE, annotations=ToolAnnotations(read_only_hint=True, open_world_hint=False))

    async def call_tool(self, name: str, arguments: dict[str, Any], context: Any = None) -> Any:
        try:
            result = await super().call_tool(name, arguments, context)
        except ToolError as error:
            error.args = (self._brief_text(str(error), _ROOM),)
            raise
        if name == _MORE or not isinstance(result, CallToolResult):
            return result
        lines = [block.text for block in result.content if isinstance(block, TextContent)]
        notes = [self._brief_text("\n".join(lines), _ROOM_FOR_NOTES)] if lines else []
        answer, room = result.structured_content, _ROOM - sum(map(len, notes))
        if json_size(answer, room) > room:
            tool = self._tools_by_name[name]
            abridger = Abridger(tool.leading)
            answer, cuts, _ = abridger.fit(tool.arranged(answer), room)
            answer = {**answer, _MORE: self._told(cuts, abridger)}
        return reply(answer, notes)

    async def read_resource(self, uri: Any, context: Any = None) -> Any:
        try:
            contents = await super().read_resource(uri, context)
        except ResourceError as error:
            error.args = (self._brief_text(str(error), _ROOM),)
            raise
        if not isinstance(contents, list):
            return contents
        return [replace(each, content=self._brief_text(each.content, _ROOM // len(contents))) for each in contents]

    async def _more(
        self, cursor: Annotated[str, Field(description="A cursor from `more` in an answer, or from the end of a text.")]
    ) -> CallToolResult:
        """Give the next part of an answer that was cut, under `result`. It is as it was when the answer was given: no
        tool is run again."""
        if not (found := next((cuts[cursor] for cuts in self._cut_answers if cursor in cuts), None)):
            remedy = f"Only the last {_ANSWERS_KEPT} cut answers are kept. Ask again, but do not apply an edit twice."
            raise ToolError(str(failure(McpCode.CURSOR, f"no answer has the cursor {cursor!r}", None, remedy)))
        cut, abridger = found
        place = {"part": shown_pointer(cut.pointer), "offset": cut.shown, "total": len(cut.value)}
        value, cuts, _ = abridger.rest(cut, _ROOM - json_size(place))
        return reply({**place, "result": value, _MORE: self._told(cuts, abridger, cursor)})

    def _brief_text(self, text: str, room: int) -> str:
        """Return a text, or its start and a last line that says how to get the rest."""
        if len(text) <= room:
            return text
        start, cuts, _ = (abridger := Abridger()).fit(text, room)
        (note,) = self._told(cuts, abridger)
        return f"{start}\n[Cut at {len(start)} of {len(text)} characters. Call `more` with the cursor {note['cursor']}]"

    def _told(self, cuts: Iterable[Cut], abridger: Abridger, follows: str | None = None) -> list[dict[str, object]]:
        """Keep some cuts, with those of the answer whose cursor they follow, and return the note of each."""
        new = {next(self._cursors): (cut, abridger) for cut in cuts}
        if follows:
            next(kept for kept in self._cut_answers if follows in kept).update(new)
        else:
            self._cut_answers.append(new)
        return [
            {"part": shown_pointer(cut.pointer), "shown": cut.shown, "total": len(cut.value), "cursor": cursor}
            for cursor, (cut, _) in new.items()
        ]


def uncut_reply(answer: dict[str, Any], notes: Sequence[str]) -> CallToolResult:
    """Return an answer for a `BriefServer` to cut. It is not spelt as JSON, since most of a huge one is never sent."""
    return CallToolResult(content=[TextContent(text=sendable(note)) for note in notes], structured_content=answer)
