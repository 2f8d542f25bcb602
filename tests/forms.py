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
    return {"properties": properties}


def with_form(folder, *overlays, schema=BASE, files=None, **more):
    written = {f"forms/{number}.json": overlay for number, overlay in enumerate(overlays, 1)}
    settings = f'[profiles.short]\noverlays = {json.dumps(list(written))}\nquestion-key = "ref"'
    return project(folder, schema=schema, settings=settings, files=written | (files or {}), **more)


def line_of(finding):
    return finding.location.path.read_text("utf-8").splitlines()[finding.location.line - 1].strip()
