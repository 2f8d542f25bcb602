"""Small decision logs and pictures for the tests of the site."""

import struct
import zlib

from support import ONTOLOGY, write_tree

SVG = '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="20"><script>document.title = "ran"</script></svg>'
MERMAID = "```mermaid\nflowchart LR\n  Shop --> Queue --> Billing --> Ledger --> Archive\n```\n"


def png(width=2, height=2):
    """Return a black picture."""
    header, rows = struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0), bytes(width + 1) * height
    chunks = (b"IHDR" + header, b"IDAT" + zlib.compress(rows), b"IEND")
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"\x89PNG\r\n\x1a\n" + b"".join(framed)


def adr(title, body="", status="Accepted"):
    return f"# {title}\n\nDate: 2024-01-05\n\n## Status\n\n{status}\n\n## Decision\n\n{body}\n"


def records_alone(folder, files):
    """Write a project of records alone, with these files in its folder `adr`."""
    tree = {f"adr/{name}": text for name, text in files.items()}
    return write_tree(folder, {"odrgen.toml": f'{ONTOLOGY}[inputs]\nrecords = ["adr"]\n', **tree})
