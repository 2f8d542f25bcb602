"""Reading a glossary or dictionary from text."""

from odrgen.diagnostics import Problems


def read_table(reader, path, content):
    """The entries, and each diagnostic as (code, line)."""
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    problems = Problems()
    entries = reader(path, None, problems)
    return entries, [(str(found.code), found.location.line) for found in problems]
