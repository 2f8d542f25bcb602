"""A real `odrgen mcp` process, called through the SDK's client."""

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
