"""Checking tables that users write against pydantic models, with each fault at its line and in plain words."""

import datetime
import re
from collections.abc import Iterator
from decimal import Decimal
from typing import Annotated, Any, TypeAlias, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, ValidationError
from pydantic_core import ErrorDetails, PydanticCustomError

from odrgen.base.codes.text_codes import SyntaxCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError, did_you_mean
from odrgen.project.key_synonyms import key_remedy
from odrgen.text.located import Data, Keys

M = TypeVar("M", bound=BaseModel)

_LANGUAGE_TAG = re.compile(r"(?:[a-z]{2,3}|[xi](?=-))(?:-[a-z0-9]{1,8})*", re.IGNORECASE | re.ASCII)
_TABLE = ("a table", "Give it keys and values.")
_EXPECTED = {
    "string_type": ("text", "Put it in quotes."),
    "bool_type": ("true or false", "Write true or false, without quotes."),
    "int_type": ("a whole number", "Write digits, without quotes."),
    "tuple_type": ("a list", "Put its items in [ ]; a list of tables has [[double brackets]] on each heading."),
    "list_type": ("a list", "Put its items in [ ]."),
    "dict_type": _TABLE,
    "model_type": _TABLE,
}
_KINDS: tuple[tuple[Any, str], ...] = (
    (str, "text"),
    (bool, "true or false"),
    (int | Decimal, "a number"),
    (list, "a list"),
    (dict, "a table"),
    (datetime.date | datetime.time, "a date or time"),
)


class Table(BaseModel):
    """A table that users write: frozen, with kebab-case keys and none besides its own."""

    model_config = ConfigDict(
        frozen=True,
        extra="forbid",
        alias_generator=lambda name: name.replace("_", "-"),
        defer_build=True,
    )


def refusal(problem: str, remedy: str) -> PydanticCustomError:
    """Return an error for a validator to raise. `problem` follows the key's name, as in "must end in /"."""
    return PydanticCustomError("refusal", "refused", {"problem": problem, "remedy": remedy})


def _filled(text: str) -> str:
    if not text.strip():
        raise refusal("is empty", "Give it a value.")
    return text


def _listed(value: Any) -> Any:
    """Accept one string in place of a list of strings."""
    if isinstance(value, bool):
        raise refusal("must be text or a list, not true or false", "Name what it stands for, in quotes.")
    return [value] if isinstance(value, str) else value


ONE_OR_MANY = BeforeValidator(_listed, json_schema_input_type=str | list[str])
Text: TypeAlias = Annotated[str, AfterValidator(_filled)]
Texts: TypeAlias = Annotated[tuple[Text, ...], ONE_OR_MANY]


def checked(model: type[M], data: Data, keys: Keys = ()) -> M:
    """Return the part of `data` at `keys` as a model, or raise an error that lists every fault in it."""
    value = data.value
    for key in keys:
        value = value[key]
    try:
        return model.model_validate(value)
    except ValidationError as error:
        raise OdrgenError(*(_diagnostic(fault, model, data, keys) for fault in error.errors())) from None


def _diagnostic(fault: ErrorDetails, model: type[BaseModel], data: Data, start: Keys) -> Diagnostic:
    inner_keys = [key for key in fault["loc"] if key != "[key]"]
    keys = [*start, *inner_keys]
    location = data.locate(keys)
    if fault["type"] not in ("extra_forbidden", "missing"):
        problem, remedy = _value_fault(fault)
        return Diagnostic(SyntaxCode.VALUE, f"{_dotted(keys) or 'the file'} {problem}", location, remedy)
    key, known = str(keys[-1]), _keys_of(model, inner_keys[:-1])
    table = f" in [{_dotted(keys[:-1])}]" if keys[:-1] else ""
    if fault["type"] == "missing":
        remedy = f"Add it. {known.get(key) or ''}".strip()
        return Diagnostic(SyntaxCode.MISSING_KEY, f"the key {key!r} is missing{table}", location, remedy)
    return Diagnostic(SyntaxCode.UNKNOWN_KEY, f"unknown key {key!r}{table}", location, key_remedy(key, known))


def _value_fault(fault: ErrorDetails) -> tuple[str, str]:
    """Return the problem and the remedy for a value that pydantic rejected."""
    kind, given, context = fault["type"], fault["input"], fault.get("ctx", {})
    if kind == "refusal":
        return context["problem"], context["remedy"]
    if kind == "literal_error":
        choices = context["expected"].split("'")[1::2]
        return f"cannot be {str(given)!r}", f"{did_you_mean(str(given), choices)}Use {context['expected']}."
    if kind in _EXPECTED:
        expected, remedy = _EXPECTED[kind]
        actual = next((name for types, name in _KINDS if isinstance(given, types)), "nothing")
        return f"must be {expected}, not {actual}", remedy
    return f"is not valid: {fault['msg']}", "Correct the value."


def _dotted(keys: Keys) -> str:
    return ".".join(key for key in keys if isinstance(key, str))


def _keys_of(model: type[BaseModel], keys: Keys) -> dict[str, str | None]:
    """Return the keys, with their descriptions, of the table that `keys` lead to."""
    fields = {field.alias or name: field for name, field in model.model_fields.items()}
    if not keys:
        return {name: field.description for name, field in fields.items()}
    field = fields.get(str(keys[0]))
    for inner, steps in _models_in(field.annotation if field else None, 1):
        return _keys_of(inner, keys[steps:])
    return {}


def _models_in(annotation: Any, steps: int) -> Iterator[tuple[type[BaseModel], int]]:
    """Yield the models inside a type, each with the number of keys and indices that lead to it."""
    arguments = get_args(annotation)
    if not arguments and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation, steps
    is_container = getattr(annotation, "__origin__", None) in (dict, list, tuple)
    for argument in arguments:
        yield from _models_in(argument, steps + is_container)


def language_tag(text: str) -> str:
    """Return the text if it is a BCP 47 language tag, or raise a refusal."""
    import pyoxigraph

    try:
        pyoxigraph.Literal("", language=text)
    except ValueError:
        pass
    else:
        if _LANGUAGE_TAG.fullmatch(text):
            return text
    raise refusal(f"needs a language tag, which {text!r} is not", "Write a tag such as en, cy or pt-BR.")


def absolute_iri(text: str) -> str:
    """Return the text if it is an absolute IRI, or raise a refusal."""
    import pyoxigraph

    try:
        pyoxigraph.NamedNode(text)
    except ValueError as error:
        remedy = "Write it whole and without spaces, such as https://example.org/terms/."
        raise refusal(f"is not an absolute IRI ({error})", remedy) from None
    return text


LanguageTag: TypeAlias = Annotated[str, AfterValidator(language_tag)]
AbsoluteIri: TypeAlias = Annotated[str, AfterValidator(absolute_iri)]
