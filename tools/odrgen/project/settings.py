"""The pydantic models of the project file: its keys, and what each may hold."""

import datetime
import re
from typing import Annotated, Any, Literal, TypeAlias

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, ValidationInfo, field_validator

from odrgen.project.strict_tables import (
    ONE_OR_MANY,
    AbsoluteIri,
    LanguageTag,
    Table,
    Text,
    Texts,
    absolute_iri,
    refusal,
)
from odrgen.rdf.serialiser import BlankNodes

_PREFIX = re.compile(r"[A-Za-z](?:[A-Za-z0-9_.-]{0,62}[A-Za-z0-9_-])?")
_FILE_NAME = re.compile(r"[A-Za-z0-9](?:[A-Za-z0-9_.-]{0,98}[A-Za-z0-9_-])?")
WINDOWS_DEVICE = re.compile(r"(?:con|prn|aux|nul|com[0-9]|lpt[0-9])(?:\..*)?", re.IGNORECASE)


def _prefix(text: str) -> str:
    if not _PREFIX.fullmatch(text) or ("." in text and WINDOWS_DEVICE.fullmatch(text)):
        remedy = "Use an ASCII letter, then up to 63 letters, digits, '_' or '-', and no colon."
        raise refusal(f"needs a Turtle prefix, which {text!r} is not", remedy)
    return text


def _namespace(text: str) -> str:
    if not absolute_iri(text).endswith(("/", "#", ":")):
        raise refusal("must end in '/', '#' or ':'", f"Write {text + '/'!r}, so that names can follow it.")
    try:
        absolute_iri(text + "name")
    except ValueError:
        raise refusal("does not make an IRI when a name follows it", "End it with '/' or '#'.") from None
    return text


def _profile_name(text: str) -> str:
    if not _FILE_NAME.fullmatch(text) or WINDOWS_DEVICE.fullmatch(text):
        remedy = "Use up to 100 ASCII letters, digits, '_' and '-', and no device name such as 'con' or 'aux'."
        raise refusal("cannot be a file's name on every system", remedy)
    return text


def _path(text: str) -> str:
    if re.search(r"[\x00-\x1f]", text):
        raise refusal("holds a control character", "Write / between folders: in double quotes, \\ starts an escape.")
    return text.replace("\\", "/")


def _url_prefix(text: str) -> str:
    address, _, fragment = text.partition("#")
    if fragment:
        raise refusal("names a part of a file", "Leave out the # and what follows it.")
    return address


def _iso_date(value: Any) -> str:
    try:
        day = datetime.date.fromisoformat(value) if isinstance(value, str) else value
    except ValueError:
        day = None
    if type(day) is not datetime.date:
        raise refusal(f"must be a day of the calendar, not {str(value)!r}", "Write it as YYYY-MM-DD, with no time.")
    return day.isoformat()


def _version_pattern(text: str) -> str:
    example = "Write one such as https://example.org/terms/{version}/."
    if "{version}" not in text:
        raise refusal("must hold {version}, or every version would have one IRI", example)
    if "#" in text:
        raise refusal("must name a document, so it cannot hold '#'", example)
    absolute_iri(text.replace("{version}", "1"))
    return text


_Date: TypeAlias = Annotated[str, BeforeValidator(_iso_date, json_schema_input_type=datetime.date)]
_Path: TypeAlias = Annotated[Text, AfterValidator(_path)]
_Paths: TypeAlias = Annotated[tuple[_Path, ...], ONE_OR_MANY]


class OntologySettings(Table):
    """What the ontology is called, and the facts of its header."""

    prefix: Annotated[str, AfterValidator(_prefix)] = Field(
        description="The Turtle prefix of the ontology's terms, which also starts the names of its files."
    )
    namespace: Annotated[str, AfterValidator(_namespace)] = Field(
        description="The IRI that every term starts with, ending in '/', '#' or ':'."
    )
    language: LanguageTag = Field("en", description="The language of text that names none.")
    titles: dict[LanguageTag, Text] = Field(
        alias="title", description="The ontology's name, for people: text, or a table of it by language."
    )
    version: Text = Field(description='The ontology\'s version, such as "1.0.0".')
    semantic_versions: bool = Field(True, description="Whether a version such as 26.12.1 is semantic, and not a date.")
    version_iri: Annotated[str, AfterValidator(_version_pattern)] | None = Field(
        None, description="The IRI of each version, with {version} where the version goes."
    )
    descriptions: dict[LanguageTag, Text] = Field(
        default_factory=dict,
        alias="description",
        description="What the ontology covers: text, or a table of it by language.",
    )
    creator: Text | None = Field(None, description="Who made the ontology.")
    contributors: Texts = Field((), description="Who else has worked on the ontology: names or IRIs.")
    publisher: Text | None = Field(None, description="Who makes the ontology available: a name or an IRI.")
    license: Text | None = Field(None, description="The licence under which the ontology is published.")
    issued: _Date | None = Field(None, description="The day of first publication.")
    modified: _Date | None = Field(None, description="The day of the last change.")

    @field_validator("titles", "descriptions", mode="before", json_schema_input_type=str | dict[str, str])
    @classmethod
    def _by_language(cls, value: Any, info: ValidationInfo) -> Any:
        """Accept plain text, which is in the project's language, in place of a table."""
        if not isinstance(value, str | dict):
            raise refusal("must be text, or a table of text by language", "Put it in quotes.")
        if not (value.strip() if isinstance(value, str) else value):
            raise refusal("is empty", "Give it a value.")
        return {info.data.get("language", "en"): value} if isinstance(value, str) else value

    @property
    def title(self) -> str:
        """The title to show."""
        return self._shown(self.titles)

    @property
    def description(self) -> str:
        """The description to show, or nothing."""
        return self._shown(self.descriptions)

    def _shown(self, texts: dict[str, str]) -> str:
        """Return the text in the project's language, or else in a variety of it, or else the first."""
        own = self.language.lower()
        tags = sorted(texts, key=lambda tag: (tag.lower() != own, tag.lower().split("-")[0] != own.split("-")[0]))
        return texts[tags[0]] if tags else ""


class InputSettings(Table):
    """The files to compile. Paths are relative to the project file."""

    json_schema: _Path | None = Field(
        None,
        alias="schema",
        description="A JSON Schema or OpenAPI document, in JSON or YAML. A # and a JSON Pointer choose a part of it.",
    )
    formats: Literal["assert", "annotate"] = Field(
        "assert", description="Whether a value must have the format that the schema gives it."
    )
    dictionary: _Paths = Field((), description="Data dictionaries.")
    glossary: _Paths = Field((), description="Glossaries.")
    terms: _Path | None = Field(
        None, description="The term map, which names the property, class and scheme of each path."
    )
    ontologies: _Paths = Field((), description="The project's own hand-written OWL, SKOS and SHACL: files or folders.")
    imports: _Paths = Field(
        (), description="Local copies of other people's vocabularies, which are read and never emitted."
    )
    records: _Paths = Field((), description="Folders of decision records.")
    exclude: _Paths = Field((), description="Globs of the files under `records` that are not records.")
    exemplars: _Path | None = Field(None, description="The folder of exemplars and their expected reports.")


class SourceSettings(Table):
    """An outside authority on what terms mean."""

    kind: Literal["standard", "framework", "regulator"] = Field(
        description="The kind of authority: standard, framework or regulator."
    )
    file: _Path = Field(description="The authority's terms, in any form that a glossary may take.")


class Output(Table):
    """Where and how the ontology is written."""

    dir: _Path = Field("ontology", description="The folder of generated files.")
    releases: _Path = Field("releases", description="The folder of frozen releases.")
    blank_nodes: BlankNodes = Field("label", description="How blank nodes are written.")


class Sourcing(Table):
    """How terms get their meanings."""

    conflicts: Literal["error", "warning"] = Field(
        "error", description="Whether sources that disagree stop the build, or precedence decides."
    )


class Gates(Table):
    """What `odrgen check` demands."""

    severity: dict[str, Literal["error", "warning", "off"]] = Field(
        default_factory=dict, description="By gate, the severity of all its findings."
    )
    banned: Texts = Field((), description="The OWL constructs that the ontology must not use, such as owl:sameAs.")


class ProfileSettings(Table):
    """A named variant of the schema, and the overlays or shapes that it is made from."""

    model_config = ConfigDict(json_schema_extra={"anyOf": [{"required": ["overlays"]}, {"required": ["shapes"]}]})

    overlays: _Paths = Field((), description="The schema overlays, merged in this order.")
    shapes: _Paths = Field(
        (), description="Hand-written shapes, in place of overlays or beside them: files or folders."
    )
    question_key: Text | None = Field(None, description="The overlay keyword that holds a question's reference.")
    version: Text | None = Field(None, description="The profile's own version; by default the ontology's.")
    context: Text | None = Field(None, description="The bounded context that the profile belongs to.")


class Settings(Table):
    """An odrgen project."""

    ontology: OntologySettings = Field(description="A table of the ontology's prefix, namespace, title and version.")
    inputs: InputSettings = Field(
        default_factory=lambda: InputSettings.model_validate({}), description="The files to compile."
    )
    schema_urls: dict[Annotated[AbsoluteIri, AfterValidator(_url_prefix)], _Path] = Field(
        default_factory=dict, description="By a URL or how it starts, the local file or folder that $ref reads instead."
    )
    sources: tuple[SourceSettings, ...] = Field((), description="Outside authorities on what terms mean.")
    output: Output = Field(default_factory=lambda: Output.model_validate({}), description="Where and how to write.")
    sourcing: Sourcing = Field(default_factory=lambda: Sourcing.model_validate({}), description="Term sourcing.")
    gates: Gates = Field(default_factory=lambda: Gates.model_validate({}), description="The gates.")
    profiles: dict[Annotated[str, AfterValidator(_profile_name)], ProfileSettings] = Field(
        default_factory=dict, description="Profiles, by name."
    )
    columns: dict[_Path, dict[str, Texts]] = Field(
        default_factory=dict,
        description="By table file, the header of each of odrgen's columns, and under `ignore` those to pass over.",
    )
    prefixes: dict[Annotated[str, AfterValidator(_prefix)], AbsoluteIri] = Field(
        default_factory=dict, description="The namespaces of outside vocabularies, by prefix."
    )
