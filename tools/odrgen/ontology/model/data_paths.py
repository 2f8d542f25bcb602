"""Data paths such as `a.b[].c`, which name a place in a document."""

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace

from odrgen.base import unicode

STEP_LIMIT = 200

_ARRAY = re.compile(r"\[\s*\*?\s*\]")
_QUOTED = re.compile(r"""\[\s*(?:("(?:[^"\\]|\\.)*")|'((?:[^'\\]|\\.)*)')\s*\]""", re.DOTALL)
_BARE = re.compile(r"(?:[^.\[\\]|\\.)+", re.DOTALL)
_ESCAPE = re.compile(r"\\(.)", re.DOTALL)
_ESCAPABLE = ".[]*\\$/ "


@dataclass(frozen=True, slots=True)
class PathStep:
    """A key, and how many levels of array lie under it. A root that is an array is a first step with an empty key."""

    key: str
    arrays: int = 0
    wildcard: bool = False
    """Each `*` in the key stands for any text."""


def parse_path(text: str) -> tuple[PathStep, ...]:
    """The steps of a dotted path or a JSON Pointer; `$` has none. Raises ValueError with a plain reason."""
    text = text.strip()
    if not text:
        raise ValueError("the path is empty; the root is written $")
    if text == "$":
        return ()
    steps = _pointer_steps(text) if text.startswith("/") else _dotted_steps(re.sub(r"\A\$(\.|(?=\[))", "", text))
    if len(steps) + sum(step.arrays for step in steps) > STEP_LIMIT:
        raise ValueError(f"the path is deeper than the limit of {STEP_LIMIT} levels")
    return tuple(steps)


def format_path(steps: Iterable[PathStep]) -> str:
    """The dotted text that `parse_path` reads back as the same steps."""
    text = ""
    for step in steps:
        if text or step.key or not step.arrays:
            text += _format_key(step, first=not text)
        text += "[]" * step.arrays
    return text or "$"


def _format_key(step: PathStep, first: bool) -> str:
    key = step.key
    if not step.wildcard and (not key or key != key.strip() or not _is_printable(key)):
        return f"[{json.dumps(key, ensure_ascii=False)}]"
    escaped = re.sub(r"[.\[\\]" if step.wildcard else r"[.\[\\*]", r"\\\g<0>", key)
    if not first:
        return f".{escaped}"
    return f"\\{escaped}" if key == "$" or key.startswith("/") else escaped


def _is_printable(key: str) -> bool:
    """Return what `str.isprintable` does, but by the pinned Unicode tables, since paths reach the output."""
    return all(character == " " or unicode.category(character)[0] not in "CZ" for character in key)


def _dotted_steps(text: str) -> list[PathStep]:
    steps: list[PathStep] = []
    at, after_dot = 0, False
    while at < len(text):
        if found := _ARRAY.match(text, at):
            _mark_array(steps)
        elif found := _QUOTED.match(text, at):
            steps.append(PathStep(_unquote(found)))
        elif (after_dot or not at) and (found := _BARE.match(text, at)):
            steps.append(_bare_step(found[0]))
        else:
            raise ValueError(_obstacle(text, at))
        at = found.end()
        after_dot = text.startswith(".", at)
        at += after_dot
    if after_dot or not steps:
        raise ValueError("the path ends in a dot; write \\. for a dot inside a key")
    return steps


def _mark_array(steps: list[PathStep]) -> None:
    last = steps.pop() if steps else PathStep("")
    steps.append(replace(last, arrays=last.arrays + 1))


def _unquote(found: re.Match[str]) -> str:
    if found[1] is None:
        return _ESCAPE.sub(r"\1", found[2])
    try:
        return str(json.loads(found[1], strict=False))
    except ValueError:
        raise ValueError(f"{found[1]} is not a JSON string; write \\\\ for a backslash") from None


def _bare_step(written: str) -> PathStep:
    escaped = _ESCAPE.findall(written)
    if stray := [character for character in escaped if character not in _ESCAPABLE]:
        raise ValueError(f"\\{stray[0]} is not an escape; write \\\\ for a backslash")
    wildcard = "*" in _ESCAPE.sub("", written)
    if wildcard and "*" in escaped:
        raise ValueError("one key cannot hold both a wildcard and an escaped *")
    if written[0].isspace() or (written[-1].isspace() and not written.endswith("\\ ")):
        raise ValueError(f'the key {written!r} has space around it; remove that, or quote the key as ["key "]')
    return PathStep(_ESCAPE.sub(r"\1", written), 0, wildcard)


def _obstacle(text: str, at: int) -> str:
    if text[at] == ".":
        return "a dot has no key before it; write \\. for a dot inside a key"
    if text[at:] == "\\":
        return "the path ends in a backslash; write \\\\ for one inside a key"
    if index := re.match(r"\[\d+\]", text[at:]):
        return f"{index[0]} picks one item; write [] for the items of an array"
    if text[at] == "[":
        return 'a [ opens neither [] nor ["key"]; write \\[ for one inside a key'
    return f"a dot is missing before {text[at:]!r}"


def _pointer_steps(text: str) -> list[PathStep]:
    steps: list[PathStep] = []
    for token in text[1:].split("/") if text != "/" else ():
        key, arrays = ("", 1) if token == "-" else (token, 0)
        while key.endswith(("[]", "[*]")) and arrays <= STEP_LIMIT:
            key, arrays = key[: key.rindex("[")], arrays + 1
        if not key and not arrays:
            raise ValueError("a / has no key after it")
        if key.isascii() and key.isdigit():
            raise ValueError(f"{key} may be an index or a key; write [] for an array's items, or use a dotted path")
        if re.search(r"~(?![01])", key):
            raise ValueError("in a JSON Pointer, ~ is written ~0 and / is written ~1")
        if key:
            steps.append(PathStep(key.replace("~1", "/").replace("~0", "~"), 0, "*" in key))
        for _ in range(arrays):
            _mark_array(steps)
    return steps
