"""A real `odrgen mcp` process, called through the SDK's client."""

import json
import sys
from contextlib import contextmanager
from functools import partial

from anyio.from_thread import start_blocking_portal
from mcp import Client, StdioServerParameters


class Session:
    def __init__(self, portal, client):
        self._portal, self._client = portal, client

    def call(self, tool, **arguments):
        return self._portal.call(partial(self._client.call_tool, tool, arguments))

    def answer(self, tool, **arguments):
        result = self.call(tool, **arguments)
        assert not result.is_error, result.content
        return result.structured_content

    def refusal(self, tool, **arguments):
        result = self.call(tool, **arguments)
        assert result.is_error, result.content
        return result.content[0].text

    def tools(self):
        return self._portal.call(self._client.list_tools).tools

    def resource(self, uri):
        return self._portal.call(self._client.read_resource, uri).contents[0].text


@contextmanager
def serving(cwd, *options):
    server = StdioServerParameters(command=sys.executable, args=["-m", "odrgen", "mcp", *map(str, options)], cwd=cwd)
    with (
        start_blocking_portal() as portal,
        portal.wrap_async_context_manager(Client(server, read_timeout_seconds=60)) as client,
    ):
        yield Session(portal, client)


def whole(session, tool, limit, **arguments):
    """Return a brief answer with every cut mended by following its cursor. Each reply must be under the limit."""
    reply = session.call(tool, **arguments)
    assert not reply.is_error, reply.content
    assert sum(len(block.text) for block in reply.content) < limit
    answer = reply.structured_content
    assert json.loads(reply.content[0].text) == answer
    for cut in answer.pop("more", ()):
        keys = [key.replace("~1", "/").replace("~0", "~") for key in cut["part"].split("/")[1:]]
        if tool == "more":
            keys = ["result", *keys[answer["part"].count("/") :]]
            if len(keys) > 1 and isinstance(answer["result"], list):
                keys[1] = int(keys[1]) - answer["offset"]
        holder = answer
        for key in keys[:-1]:
            holder = holder[int(key) if isinstance(holder, list) else key]
        key = int(keys[-1]) if isinstance(holder, list) else keys[-1]
        rest = whole(session, "more", limit, cursor=cut["cursor"])["result"]
        holder[key] = dict(rest) if isinstance(holder[key], dict) else holder[key] + rest
    return answer
