"""Reads decision records, in the markups and styles that teams write them in."""

from odrgen.records.reading.folders import read_records, read_roots
from odrgen.records.reading.record import Field, Folder, LinkKind, OdrBlock, Record, RecordLink, Section

__all__ = ["Field", "Folder", "LinkKind", "OdrBlock", "Record", "RecordLink", "Section", "read_records", "read_roots"]
