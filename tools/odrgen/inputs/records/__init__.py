"""Decision records: Markdown files with YAML front matter."""

from odrgen.inputs.records.folders import read_records
from odrgen.inputs.records.model import Link, LinkKind, OdrBlock, Record, Section

__all__ = ["Link", "LinkKind", "OdrBlock", "Record", "Section", "read_records"]
