"""Decision records, in the markups and styles that teams write them in."""

from odrgen.inputs.records.folders import read_folder, read_records
from odrgen.inputs.records.model import Field, Folder, Link, LinkKind, OdrBlock, Record, Section

__all__ = ["Field", "Folder", "Link", "LinkKind", "OdrBlock", "Record", "Section", "read_folder", "read_records"]
