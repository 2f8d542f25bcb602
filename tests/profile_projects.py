"""Small projects with one profile, `short`."""

import json

from projects import TEXT, obj, project

COLOURS = {"type": "string", "enum": ["red", "green"]}
BASE = obj(
    ["code"],
    code={"type": "string", "minLength": 2},
    colour=COLOURS,
    size={"type": "string", "enum": ["small", "large"]},
    box=obj(["label"], label=TEXT, depth={"type": "integer"}),
    other=obj(note=TEXT),
)


def asks(**properties):
    """Return an overlay, or a part of one, with these properties."""
    return {"properties": properties}


def with_profile(folder, *overlays, schema=BASE, files=None, **more):
    """Write a project whose profile `short` has these overlays, saved as forms/1.json and onward."""
    written = {f"forms/{number}.json": overlay for number, overlay in enumerate(overlays, 1)}
    settings = f'[profiles.short]\noverlays = {json.dumps(list(written))}\nquestion-key = "ref"'
    return project(folder, schema=schema, settings=settings, files=written | (files or {}), **more)


def line_of(finding):
    """Return the text of the line that a finding points to."""
    return finding.location.path.read_text("utf-8").splitlines()[finding.location.line - 1].strip()
