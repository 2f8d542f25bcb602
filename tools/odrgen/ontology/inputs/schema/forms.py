"""A schema together with the variants that its profiles' overlays make of it."""

import copy
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, unquote

from odrgen.base.codes.input_codes import ProfileCode
from odrgen.base.diagnostics import Location, Problems, failure
from odrgen.ontology.inputs.schema.overlays import BY_NAME, LITERAL, merge, written_at
from odrgen.ontology.inputs.schema.schema_reader import SchemaReader
from odrgen.ontology.model.json_values import canonical_json
from odrgen.ontology.model.subschemas import Schema
from odrgen.project.project_file import InputFile, Profile, ProjectFile
from odrgen.text.data_files import read_data
from odrgen.text.located import Data, Keys

_ABOUT_THE_FILE = ("$id", "id", "$schema")


class Overlay(NamedTuple):
    file: InputFile
    data: Data


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    profile: Profile
    schema: Schema
    overlays: tuple[Overlay, ...]
    stages: tuple[Any, ...]
    """For each overlay, the raw schema that it was merged onto."""

    def questions(self) -> Iterator[tuple[str, Overlay, Keys]]:
        """Every question's reference, wherever an overlay states it."""
        if key := self.profile.question_key:
            for overlay in self.overlays:
                for schema, keys in _subschemas(overlay.data.value):
                    if reference := reference_text(schema.get(key)):
                        yield reference, overlay, (*keys, key)

    def is_renumbered(self, overlay: Overlay, keys: Keys) -> bool:
        """Whether a later overlay gives the question that `keys` lead to another reference."""
        later = self.overlays[self.overlays.index(overlay) + 1 :]
        return any(_at(each.data.value, keys)[0] == len(keys) for each in later)

    def locate(self, keys: Keys) -> Location:
        """The line of an overlay that comes nearest to a place in the merged schema."""
        statements = _statements(self.overlays, self.stages, keys)
        if not statements:
            return self.profile.location
        data, own = max(statements, key=lambda statement: len(statement[1]))
        return data.locate(own)


def reference_text(value: Any) -> str:
    """`4.10` is not `4.1`, even where it was written as a number."""
    if isinstance(value, list | dict):
        return canonical_json(value)
    return "" if value is None else str(value).strip()


def read_schemas(
    project: ProjectFile, wanted: Collection[str], problems: Problems
) -> tuple[Schema | None, Mapping[str, Form]]:
    profiles = [profile for name, profile in sorted(project.profiles.items()) if name in wanted]
    if not project.schema:
        for profile in profiles:
            message = f"the profile {profile.name} has no schema to change"
            problems.error(ProfileCode.NO_SCHEMA, message, profile.location, "Name one: [inputs] schema = ...")
        return None, {}
    reader, schema, forms = SchemaReader(problems), None, {}
    question_keys = {profile.question_key for profile in project.profiles.values() if profile.question_key}
    with problems.gathering():
        base = read_data(project.schema.path, project.schema.named_at)
        schema = reader.build(base, project.schema.name, question_keys)
    for profile in profiles:
        overlays = _overlays(profile, problems)
        if schema and len(overlays) == len(profile.overlays):
            data, stages = _merged(base, overlays)
            merged = reader.build(data, project.schema.name, question_keys)
            forms.update({profile.name: Form(profile, merged, overlays, stages)} if merged else {})
    return schema, forms


def _overlays(profile: Profile, problems: Problems) -> tuple[Overlay, ...]:
    found = []
    for file in profile.overlays:
        with problems.gathering():
            data = read_data(file.path, file.named_at)
            if not isinstance(data.value, dict):
                remedy = "Write it as a schema that holds only what the form changes."
                raise failure(ProfileCode.OVERLAY, "an overlay must be an object", data.locate(()), remedy)
            found.append(Overlay(file, data))
    return tuple(found)


def _merged(base: Data, overlays: Sequence[Overlay]) -> tuple[Data, tuple[Any, ...]]:
    """Also gives what each overlay was merged onto."""
    value, stages = base.value, []
    for overlay in overlays:
        stages.append(value)
        stated = {key: inner for key, inner in overlay.data.value.items() if key not in _ABOUT_THE_FILE}
        value = merge(value, _rebased(stated, overlay.data.path.parent, base.path.parent))

    def locate(keys: Keys) -> Location:
        written = _at(value, keys)[1]

        def likeness(source: tuple[Data, Keys]) -> tuple[int, bool]:
            depth, found = _at(source[0].value, source[1])
            return depth, found == written

        # The base comes first among equals, so that a fault of its own is reported once and not for every form.
        data, own = max([(base, keys), *_statements(overlays, stages, keys)], key=likeness)
        return data.locate(own)

    return Data(base.path, value, locate), tuple(stages)


def _statements(overlays: Sequence[Overlay], stages: Sequence[Any], keys: Keys) -> list[tuple[Data, Keys]]:
    """How near each overlay comes to a place in the merged schema, the last overlay first."""
    pairs = zip(overlays, stages, strict=True)
    return [(overlay.data, written_at(stage, overlay.data.value, keys)) for overlay, stage in pairs][::-1]


def _rebased(overlay: dict[str, Any], folder: Path, base_folder: Path) -> dict[str, Any]:
    """A `$ref` to a file beside the overlay must still lead there from the schema's folder."""

    def referring(schema: dict[str, Any]) -> Iterator[tuple[dict[str, Any], str]]:
        for inner, _ in _subschemas(schema):
            file = inner["$ref"].partition("#")[0] if isinstance(inner.get("$ref"), str) else ""
            if file and os.path.isfile(folder / unquote(file)):  # noqa: PTH113 (Path.is_file raises on a long name)
                yield inner, file

    if folder == base_folder or not any(referring(overlay)):
        return overlay
    overlay = copy.deepcopy(overlay)
    for inner, file in {id(each[0]): each for each in referring(overlay)}.values():
        moved = Path(os.path.relpath(folder / unquote(file), base_folder)).as_posix()
        inner["$ref"] = quote(moved) + inner["$ref"].removeprefix(file)
    return overlay


def _subschemas(root: Any) -> Iterator[tuple[dict[str, Any], tuple[str | int, ...]]]:
    """Every object but the values of `default` and the like, and the tables of names such as `properties`."""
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
    """How many of the keys lead somewhere, and where."""
    for count, key in enumerate(keys):
        try:
            value = value[key]
        except (LookupError, TypeError):
            return count, None
    return len(keys), value
