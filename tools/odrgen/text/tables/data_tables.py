"""Reads table rows from JSON or YAML: a list or a mapping of entries, alone or under one top-level key."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from odrgen.base.codes.text_codes import TableCode
from odrgen.base.diagnostics import Location, Problems, failure
from odrgen.text.data_files import YAML_SUFFIXES
from odrgen.text.json_text import parse_json
from odrgen.text.located import Data
from odrgen.text.tables.cell_values import trimmed
from odrgen.text.tables.columns import TableLayout, folded
from odrgen.text.tables.rows import Line, Row, TableHead, named_row

_WRAPPERS = frozenset(
    {"glossary", "terms", "concepts", "dictionary", "datadictionary", "fields", "entries", "paths", "columns"}
)
_WORDING = ("label", "definition", "comment")
_SHORT_TAG = re.compile(r"[a-z]{2}(?:[-_][A-Za-z]{2,4})?")


def structured_rows(data: Data, layout: TableLayout, problems: Problems) -> Iterator[Row]:
    """Yield a row for each entry of a JSON or YAML file."""
    wrapper = _wrapper(data.value, layout)
    entries = data.value[wrapper[0]] if wrapper else data.value
    if not isinstance(entries, Mapping | list):
        remedy = f"Write a list of objects, or an object keyed by {layout.keys[0]}."
        raise failure(TableCode.FORMAT, f"the file holds no {layout.noun} entries", Location(data.path), remedy)
    if wrapper and (others := [key for key in data.value if key not in wrapper]):
        message = f"the entries are under {wrapper[0]!r}; {', '.join(map(repr, others))} beside it was not read"
        problems.warn(TableCode.SKIPPED, message, data.locate(others[:1]), "Move any entry in among the others.")
    for key, value in entries.items() if isinstance(entries, Mapping) else enumerate(entries):
        location = data.locate([*wrapper, key])
        name = str(key) if isinstance(entries, Mapping) else None
        for entry in value if name is not None and isinstance(value, list) and value else [value]:
            if isinstance(entry, Mapping):
                yield entry_row(entry, name, location, layout, problems)
            elif name is not None and not isinstance(value, list):
                yield entry_row({layout.shorthand: entry}, name, location, layout, problems)
            else:
                remedy = f"Write an object with keys such as {layout.keys[-1]!r} and {layout.shorthand!r}."
                problems.error(TableCode.FORMAT, f"this {layout.noun} entry is not an object", location, remedy)


def parse_entries(text: str, path: Path) -> Data:
    """Parse JSON, or YAML with its scalars left as they are written."""
    if path.suffix.lower() not in YAML_SUFFIXES:
        return parse_json(text, path)
    from odrgen.text.yaml_text import parse_yaml

    written = parse_yaml(text, path, typed=False)
    if "null" not in text.lower() and "~" not in text:
        return written
    return replace(written, value=_with_nulls(written.value, parse_yaml(text, path, typed=True).value))


def _with_nulls(written: Any, typed: Any) -> Any:
    """Return the untyped value with None for each unquoted null.

    Other scalars, such as `True` and `0x1F`, stay as written.
    """
    if isinstance(written, dict):
        return {key: _with_nulls(value, typed[key]) for key, value in written.items()}
    if isinstance(written, list):
        return list(map(_with_nulls, written, typed))
    return None if typed is None else written


def _wrapper(document: Any, layout: TableLayout) -> list[str]:
    """Return the top-level key that holds the entries, as a list that is empty if there is none."""
    if not isinstance(document, Mapping):
        return []
    holders = [key for key, value in document.items() if _holds_entries(str(key), value, layout)]
    nested = [key for key, value in document.items() if isinstance(value, Mapping | list)]
    named = [key for key in holders if folded(str(key)) in _WRAPPERS]
    return named if len(named) == 1 else holders if len(nested) == 1 else []


def _holds_entries(key: str, value: Any, layout: TableLayout) -> bool:
    """Return whether a top-level value is a collection of entries, and not a single entry."""
    if isinstance(value, list):
        is_one_term = all(isinstance(item, Mapping) and _is_translation(item, layout) for item in value)
        return folded(key) in _WRAPPERS or not is_one_term
    if not isinstance(value, Mapping):
        return False
    names = list(map(str, value))
    columns = layout.assign(names).values()
    if value and all(isinstance(item, Mapping) for item in value.values()):
        return len(columns) < len(names) or folded(key) in _WRAPPERS
    # A term or path may itself be called `terms` or `fields`; then its keys are columns.
    return folded(key) in _WRAPPERS and (layout.shorthand not in columns or len(columns) * 2 <= len(names))


def _is_translation(entry: Mapping[Any, Any], layout: TableLayout) -> bool:
    columns = layout.assign(list(map(str, entry))).values()
    return "language" in columns and layout.keys[0] not in columns


def entry_row(
    entry: Mapping[Any, Any], key: str | None, location: Location, layout: TableLayout, problems: Problems
) -> Row:
    """Return an object as a row. `key` is what the file lists it under, if anything."""
    pairs: list[tuple[str, Any]] = []
    kept: list[tuple[str, str]] = []
    if key is not None:
        own_keys = [_text(value) for name, value in entry.items() if folded(str(name)) == layout.keys[0]]
        pairs += [(layout.keys[0], key)] if not own_keys else [("entry key", key)] if own_keys != [key] else []
    columns = layout.assign(list(map(str, entry)))
    for index, (name, value) in enumerate(entry.items()):
        if isinstance(value, Mapping) and columns.get(index) in layout.translated:
            pairs += [(f"{name}@{language}", text) for language, text in value.items()]
        elif isinstance(value, Mapping) and _is_wording_in(str(name), value, layout):
            pairs += [(f"{header}@{name}", text) for header, text in value.items()]
        elif isinstance(value, Mapping) and columns.get(index) == "matches":
            pairs += [(f"{str(kind).removesuffix('Match')}Match", targets) for kind, targets in value.items()]
        elif isinstance(value, Mapping) and columns.get(index) in layout.lenient:
            kept.append((str(name), _text(value)))
        elif isinstance(value, list) and value and columns.get(index) in (*layout.keys, *_WORDING):
            pairs.append((str(name), value if value[1:] else value[0]))
            if value[1:]:
                message, remedy = f"{name!r} holds a list, which was read as one text", "Give it one text."
                problems.warn(TableCode.CELL, message, location, remedy)
        elif isinstance(value, Mapping) and index in columns:
            message = f"{name!r} holds an object"
            problems.error(TableCode.CELL, message, location, "Give it text, or a list where it takes several values.")
        else:
            pairs.append((str(name), value))
    headers = tuple(name for name, _ in pairs)
    assigned = columns if headers == tuple(entry) else layout.assign(headers)
    head = TableHead(location, headers, assigned, layout.own.section, ("entry key",))
    row = named_row(head, location, Line(location.line, [_text(value) for _, value in pairs]))
    return replace(row, extra=(*row.extra, *kept)) if kept else row


def _is_wording_in(language: str, value: Mapping[Any, Any], layout: TableLayout) -> bool:
    """Return whether a key is a language tag, and its object holds an entry's label or the like in that language."""
    is_tag = _SHORT_TAG.fullmatch(language) is not None
    return is_tag and any(column in layout.translated for column in layout.assign(list(map(str, value))).values())


def _text(value: Any) -> str:
    """Return a value as the text of a cell. A list becomes the JSON array that a cell may hold."""
    if value is None or value == []:
        return ""
    if isinstance(value, Mapping | list | bool):
        return json.dumps(value, ensure_ascii=False, default=str)
    return trimmed(str(value))
