"""The MCP server: the operations of the commands, as tools for agents."""
