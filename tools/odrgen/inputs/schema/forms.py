"""A schema together with the variants that its profiles' overlays make of it."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from odrgen.diagnostics import Location, Problems, failure
from odrgen.diagnostics.codes.profiles import ProfileCode
from odrgen.documents.data import Data, Keys
from odrgen.documents.structured import read_data
from odrgen.inputs.project import InputFile, Profile, Project
from odrgen.inputs.schema.model import Schema
from odrgen.inputs.schema.overlays import merge
from odrgen.inputs.schema.reader import SchemaReader
from odrgen.model.json_values import canonical_json

_ABOUT_THE_FILE = ("$id", "id", "$schema")


class Overlay(NamedTuple):
    file: InputFile
    data: Data


@dataclass(frozen=True, slots=True, eq=False)
class Form:
    profile: Profile
    schema: Schema
    overlays: tuple[Overlay, ...]

    def questions(self) -> Iterator[tuple[str, Overlay, Keys]]:
        """Every question's reference, wherever an overlay states it."""
        for overlay in self.overlays:
            pending: list[tuple[Any, tuple[str | int, ...]]] = [(overlay.data.value, ())]
            for value, keys in pending:
                for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
                    if isinstance(inner, dict) or (isinstance(inner, list) and key != self.profile.question_key):
                        pending.append((inner, (*keys, key)))
                    elif key == self.profile.question_key and (reference := reference_text(inner)):
                        yield reference, overlay, (*keys, key)


def reference_text(value: Any) -> str:
    """`4.10` is not `4.1`, even where it was written as a number."""
    if isinstance(value, list | dict):
        return canonical_json(value)
    return "" if value is None else str(value).strip()


def read_schemas(
    project: Project, wanted: Collection[str], problems: Problems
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
            merged = reader.build(_merged(base, overlays), project.schema.name, question_keys)
            forms.update({profile.name: Form(profile, merged, overlays)} if merged else {})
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


def _merged(base: Data, overlays: Sequence[Overlay]) -> Data:
    value = base.value
    for overlay in overlays:
        value = merge(value, {key: inner for key, inner in overlay.data.value.items() if key not in _ABOUT_THE_FILE})

    def locate(keys: Keys) -> Location:
        # The base comes first among equals, so that a fault of its own is reported once and not for every form.
        written = _at(value, keys)[1]
        sources = [base, *(overlay.data for overlay in reversed(overlays))]
        return max(sources, key=lambda data: (_at(data.value, keys)[0], _at(data.value, keys)[1] == written)).locate(
            keys
        )

    return Data(base.path, value, locate)


def _at(value: Any, keys: Keys) -> tuple[int, Any]:
    """How many of the keys lead somewhere, and where."""
    for count, key in enumerate(keys):
        try:
            value = value[key]
        except (LookupError, TypeError):
            return count, None
    return len(keys), value
