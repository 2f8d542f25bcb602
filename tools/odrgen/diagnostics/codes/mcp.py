from odrgen.diagnostics.codes import Code


class McpCode(Code):
    """The MCP server"""

    NOT_INSTALLED = "mcp-not-installed", "The server needs the `mcp` extra, which is absent or too old."
    OUTSIDE = "mcp-outside", "A path lies outside the repository and the configured roots."
    READ_ONLY = "mcp-read-only", "An edit would write outside the server's own root and repository."
    ARGUMENTS = "mcp-arguments", "A tool's arguments do not fit together."
    CUT_SHORT = "mcp-query-cut-short", "A query ran out of time or memory."
