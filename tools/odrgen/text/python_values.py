"""Turns a Python value into the value that the JSON reader would give for it, and refuses what is not JSON."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from odrgen.base.codes.text_codes import SyntaxCode
from odrgen.base.diagnostics import OdrgenError, failure
from odrgen.text.value_limits import DIGIT_LIMIT, NESTING_LIMIT, SURROGATE, UnusableNumberError, exact_number

_TOO_LARGE = 10**DIGIT_LIMIT
_KEYS_SHOWN = 8
_REMEDY = "Use only dicts with text keys, lists, tuples, text, finite numbers, True, False and None."

_Keys = tuple[str | int, ...]


def json_value(value: object) -> Any:
    """Return a copy made of dict, list, str, int, Decimal, bool and None. A float is the number that it prints as."""
    return _copy(value, (), set())


def _copy(value: object, keys: _Keys, enclosing: set[int]) -> Any:
    """Copy the value at some keys. `enclosing` holds the ids of the containers that it is in."""
    if value is None or isinstance(value, bool):
        return value
    if isinstance(value, str):
        return _text(value, keys)
    if isinstance(value, int | float | Decimal):
        return _number(value, keys)
    if not isinstance(value, Mapping | list | tuple):
        raise _not_json(keys, f"it is of type {type(value).__name__}")
    if id(value) in enclosing:
        raise _not_json(keys, "it contains itself", "Break the cycle.")
    if len(keys) >= NESTING_LIMIT:
        raise _not_json(keys, f"it is nested more than {NESTING_LIMIT} levels deep", "Flatten the structure.")
    enclosing.add(id(value))
    copy: Any
    if isinstance(value, Mapping):
        copy = {_key(key, keys): _copy(member, (*keys, key), enclosing) for key, member in value.items()}
    else:
        copy = [_copy(item, (*keys, index), enclosing) for index, item in enumerate(value)]
    enclosing.remove(id(value))
    return copy


def _key(key: object, keys: _Keys) -> str:
    if not isinstance(key, str):
        raise _not_json(keys, f"it has a key of type {type(key).__name__}")
    return _text(key, keys)


def _text(text: str, keys: _Keys) -> str:
    if half := SURROGATE.search(text):
        raise _not_json(keys, f"\\u{ord(half[0]):04x} in it is half of a surrogate pair", "Use whole characters.")
    # `str(text)` would give the name of an enum's member, and not its value.
    return str.__str__(text)


def _number(number: float | Decimal, keys: _Keys) -> int | Decimal:
    if isinstance(number, int):
        if abs(number) >= _TOO_LARGE:
            raise _not_json(keys, f"it has more than {DIGIT_LIMIT:,} digits", "Give it as text.")
        return int(number)
    try:
        return exact_number(str(number) if isinstance(number, Decimal) else float.__repr__(number))
    except UnusableNumberError as error:
        raise _not_json(keys, str(error)) from None


def _not_json(keys: _Keys, reason: str, remedy: str = _REMEDY) -> OdrgenError:
    place = "".join(f"[{key!r}]" for key in keys[:_KEYS_SHOWN]) + "..." * (len(keys) > _KEYS_SHOWN)
    return failure(SyntaxCode.NOT_JSON, f"value{place} cannot be read as JSON: {reason}", None, remedy)
