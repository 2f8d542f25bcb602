"""Reads the project's schema, and the variant of it that each profile's overlays make."""

import copy
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from odrgen.base.codes.input_codes import ProfileCode
from odrgen.base.diagnostics import Location, Problems, failure
from odrgen.ontology.inputs.schema.drafts import DEFINITIONS
from odrgen.ontology.inputs.schema.overlays import BY_NAME, LITERAL, merge, written_at
from odrgen.ontology.inputs.schema.schema_files import is_file
from odrgen.ontology.inputs.schema.schema_reader import SchemaOptions, SchemaReader
from odrgen.ontology.model.ontology import FormQuestion, reference_text
from odrgen.ontology.model.subschemas import Pointer, Schema
from odrgen.project.project_file import InputFile, ProfileEntry, ProjectFile
from odrgen.text.data_files import read_data
from odrgen.text.located import Data, Keys

_ABOUT_THE_FILE = ("$id", "id", "$schema")
_OF_THE_FILE = (*DEFINITIONS, "components")


class Overlay(NamedTuple):
    """An overlay file, and its parsed content."""

    file: InputFile
    data: Data


@dataclass(frozen=True, slots=True, eq=False)
class MergedSchema:
    """The schema with one profile's overlays merged onto it."""

    settings: ProfileEntry
    schema: Schema
    overlays: tuple[Overlay, ...]
    placed: tuple[Overlay, ...]
    """The overlays, with their keywords where they stand in the schema's file."""
    stages: tuple[Any, ...]
    """For each overlay, the raw schema that it was merged onto."""

    def questions(self) -> Iterator[FormQuestion]:
        """Return every question's reference, wherever an overlay states it."""
        key = self.settings.question_key
        for position, overlay in enumerate(self.overlays if key else (), 1):
            for schema, keys in _subschemas(overlay.data.value):
                if reference := reference_text(schema.get(key or "")):
                    at = (*keys, key or "")
                    renumbered = any(_at(later.data.value, at)[0] == len(at) for later in self.overlays[position:])
                    yield FormQuestion(reference, overlay.file.name, keys, renumbered, partial(overlay.data.locate, at))

    def locate(self, keys: Keys) -> Location:
        """Return the line of an overlay that comes nearest to a place in the merged schema."""
        positions = _overlay_positions(self.placed, self.stages, keys)
        if not positions:
            return self.settings.location
        data, source_keys = max(positions, key=lambda position: len(position[1]))
        return data.locate(source_keys)


def read_schemas(
    project: ProjectFile, wanted: Collection[str], problems: Problems
) -> tuple[Schema | None, Mapping[str, MergedSchema]]:
    """Return the base schema, and the merged schema of each wanted profile by name. Faulty ones are reported."""
    profiles = [profile for name, profile in sorted(project.profiles.items()) if name in wanted]
    profiles = [profile for profile in profiles if profile.overlays or not profile.shapes]
    if not project.schema:
        for profile in profiles:
            message = f"the profile {profile.name} has no schema to change"
            problems.error(ProfileCode.NO_SCHEMA, message, profile.location, "Name one: [inputs] schema = ...")
        return None, {}
    options = SchemaOptions(project.schema_urls, project.formats, project.schema_fragment, project.schema.named_at)
    reader, schema, variants = SchemaReader(problems, options), None, {}
    question_keys = {profile.question_key for profile in project.profiles.values() if profile.question_key}
    with problems.gathering():
        base = read_data(project.schema.path, project.schema.named_at)
        schema = reader.build(base, project.schema.name, question_keys)
    for profile in profiles:
        overlays = _overlays(profile, problems)
        if schema and len(overlays) == len(profile.overlays):
            chosen = schema.root.ref.pointer if project.schema_fragment and schema.root.ref else ()
            placed = tuple(_placed(overlay, chosen) for overlay in overlays)
            data, stages = _merged(base, placed)
            merged = reader.build(data, project.schema.name, question_keys)
            variants.update({profile.name: MergedSchema(profile, merged, overlays, placed, stages)} if merged else {})
    return schema, variants


def _overlays(profile: ProfileEntry, problems: Problems) -> tuple[Overlay, ...]:
    overlays = []
    for file in profile.overlays:
        with problems.gathering():
            data = read_data(file.path, file.named_at)
            if not isinstance(data.value, dict):
                remedy = "Write it as a schema that holds only what the profile changes."
                raise failure(ProfileCode.OVERLAY, "an overlay must be an object", data.locate(()), remedy)
            overlays.append(Overlay(file, data))
    return tuple(overlays)


def _placed(overlay: Overlay, chosen: Pointer) -> Overlay:
    """Return an overlay with its keywords moved to the subschema that the project chooses. Definitions stay."""
    data = overlay.data
    moved = {key: value for key, value in data.value.items() if key not in (*_ABOUT_THE_FILE, *_OF_THE_FILE)}
    if not chosen or not moved:
        return overlay
    nested: Any = moved
    for key in reversed(chosen):
        nested = {key: nested} if isinstance(key, str) else [*[None] * key, nested]

    def locate(keys: Keys) -> Location:
        inner = keys[len(chosen) :]
        is_moved = tuple(keys[: len(chosen)]) == chosen and (not inner or inner[0] in moved)
        return data.locate(inner if is_moved else keys)

    definitions = {key: value for key, value in data.value.items() if key in _OF_THE_FILE}
    return Overlay(overlay.file, Data(data.path, merge(definitions, nested), locate))


def _merged(base: Data, overlays: Sequence[Overlay]) -> tuple[Data, tuple[Any, ...]]:
    """Return the merged schema, and what each overlay was merged onto."""
    value, stages = base.value, []
    for overlay in overlays:
        stages.append(value)
        keywords = {key: inner for key, inner in overlay.data.value.items() if key not in _ABOUT_THE_FILE}
        value = merge(value, _rebased(keywords, overlay.data.path.parent, base.path.parent))

    def locate(keys: Keys) -> Location:
        written = _at(value, keys)[1]

        def likeness(source: tuple[Data, Keys]) -> tuple[int, bool]:
            depth, written_there = _at(source[0].value, source[1])
            return depth, written_there == written

        # The base comes first among equals, so that a fault of its own is reported once and not for every profile.
        data, source_keys = max([(base, keys), *_overlay_positions(overlays, stages, keys)], key=likeness)
        return data.locate(source_keys)

    return Data(base.path, value, locate), tuple(stages)


def _overlay_positions(overlays: Sequence[Overlay], stages: Sequence[Any], keys: Keys) -> list[tuple[Data, Keys]]:
    """Return each overlay, last first, with its keys that come nearest to a position in the merged schema."""
    pairs = zip(overlays, stages, strict=True)
    return [(overlay.data, written_at(stage, overlay.data.value, keys)) for overlay, stage in pairs][::-1]


def _rebased(overlay: dict[str, Any], folder: Path, base_folder: Path) -> dict[str, Any]:
    """Return an overlay whose `$ref`s to files beside it still lead there from the schema's folder."""

    def referring(schema: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
        for inner, _ in _subschemas(schema):
            file = inner["$ref"].partition("#")[0] if isinstance(inner.get("$ref"), str) else ""
            if file and is_file(folder / unquote(file)):
                yield inner, file

    if folder == base_folder or not any(referring(overlay)):
        return overlay
    overlay = copy.deepcopy(overlay)
    for inner, file in {id(pair[0]): pair for pair in referring(overlay)}.values():
        moved = Path(os.path.relpath(folder / unquote(file), base_folder)).as_posix()
        inner["$ref"] = quote(moved) + inner["$ref"].removeprefix(file)
    return overlay


def _subschemas(root: Any) -> Iterator[tuple[dict[str, Any], tuple[str | int, ...]]]:
    """Return every object but the values of `default` and the like, and the tables of names such as `properties`."""
    pending: list[tuple[Any, tuple[str | int, ...]]] = [(root, ())]
    for value, keys in pending:
        if isinstance(value, list):
            pending += [(inner, (*keys, index)) for index, inner in enumerate(value)]
        elif isinstance(value, dict):
            yield value, keys
            for key, inner in value.items():
                if key in BY_NAME and isinstance(inner, dict):
                    pending += [(named, (*keys, key, name)) for name, named in inner.items()]
                elif key not in LITERAL and isinstance(inner, dict | list):
                    pending.append((inner, (*keys, key)))


def _at(value: Any, keys: Keys) -> tuple[int, Any]:
    """Follow the keys into a value, and return how many exist and the value at their end, or None if any is missing."""
    for count, key in enumerate(keys):
        try:
            value = value[key]
        except (LookupError, TypeError):
            return count, None
    return len(keys), value
