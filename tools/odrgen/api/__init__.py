"""The operations that the Python API offers, and that the command line and the MCP server call.

A library that only some operations need is imported inside them, so that the others do not wait for it.
"""
