"""The `mcp` command."""

import click

from odrgen.base.codes.front_codes import McpCode
from odrgen.base.diagnostics import failure
from odrgen.base.files.termination import handling_termination
from odrgen.cli.adr.adr_support import root_option
from odrgen.cli.shared_options import example, named_project
from odrgen.mcp_server.workspace import Workspace
from odrgen.records.graph.roots import RootChoice


@click.command(epilog=example("mcp", "mcp --brief --root docs/adr"))
@root_option
@click.option("--brief", is_flag=True, help="Keep each answer under 10,000 characters, with a way to get the rest.")
def mcp(root: RootChoice, brief: bool) -> None:
    """Serve the records and the ontology to an agent, by the Model Context Protocol over stdio.

    An MCP client starts this command. Its tools write only when they are called with `apply`.
    """
    try:
        from odrgen.mcp_server.server import make_server
    except ImportError as error:
        if (error.name or "").partition(".")[0] != "mcp":
            raise
        remedy = "Install odrgen[mcp]: in a checkout, run `uv tool install '.[mcp]'` or `uv sync --extra mcp`."
        raise failure(McpCode.NOT_INSTALLED, "the MCP SDK, version 2, is not installed", None, remedy) from None
    with handling_termination():  # Tools run in other threads, which cannot handle signals.
        make_server(Workspace.enter(root, named_project()), brief=brief).run("stdio")
