"""Merges a profile's overlays onto a schema. Unchanged subschemas stay the same objects, so their nodes are reused."""

from collections.abc import Mapping, Sequence
from typing import Any

from odrgen.ontology.model.json_values import canonical_json
from odrgen.text.located import Keys

BY_NAME = ("properties", "patternProperties", "$defs", "definitions", "dependentSchemas", "dependencies")
_BRANCHES = ("oneOf", "anyOf")
_BY_POSITION = ("allOf", "prefixItems", "items")
LITERAL = ("enum", "const", "default", "examples")


def merge(base: Any, overlay: Any) -> Any:
    """Return a subschema with an overlay merged onto it, or `base` itself if the overlay changes nothing."""
    if not isinstance(base, dict) or not isinstance(overlay, dict):
        return base if overlay == {} and isinstance(base, bool) else overlay
    merged = dict(base)
    for keyword, value in overlay.items():
        merged[keyword] = _merge_keyword(keyword, base.get(keyword), value, overlay)
    if len(merged) == len(base) and all(merged[key] is base[key] for key in overlay):
        return base
    return merged


def written_at(base: Any, overlay: Any, keys: Keys) -> Keys:
    """Return the keys in an overlay of the value that `keys` lead to in the merged schema.

    If the overlay does not write that value, the keys stop at the deepest value above it that it does write.
    """
    overlay_keys: list[str | int] = []
    owner: Any = None
    for key in keys:
        overlay_key: str | int | None = key
        if isinstance(overlay, list) and isinstance(key, int):
            overlay_key = _position(overlay_keys[-1], base if isinstance(base, list) else [], overlay, owner, key)
        if overlay_key is None or (inner := _member(overlay, overlay_key)) is None:
            break
        overlay_keys.append(overlay_key)
        base, owner, overlay = _member(base, key), overlay, inner
    return tuple(overlay_keys)


def _member(value: Any, key: str | int) -> Any:
    try:
        return value[key] if isinstance(value, dict | list) else None  # type: ignore[index]
    except (LookupError, TypeError):
        return None


def _position(keyword: str | int, old: list[Any], new: list[Any], owner: Any, index: int) -> int | None:
    """Return the index in an overlay's list of the member that ends up at `index` in the merged list, if any."""
    if keyword == "required":
        name = _member(_union(old, new), index)
        return new.index(name) if name in new else None
    if keyword not in _BRANCHES:
        return index
    partners = _partners(old, new, _member(owner, "discriminator"))
    if index < len(old):
        return partners.index(index) if index in partners else None
    added = [n for n, partner in enumerate(partners) if new[n] is not None and (partner is None or partner >= len(old))]
    return added[index - len(old)] if index - len(old) < len(added) else None


def _merge_keyword(keyword: str, old: Any, new: Any, overlay: Mapping[str, Any]) -> Any:
    if keyword in LITERAL:
        return new
    if keyword in BY_NAME and isinstance(new, dict):
        known = old if isinstance(old, dict) else {}
        return known | {name: _merge_named(known.get(name), child) for name, child in new.items()}
    if not isinstance(new, list):
        return merge(old or {}, new) if isinstance(new, dict) else new
    listed = old if isinstance(old, list) else []
    if keyword == "required":
        return _union(listed, new)
    if keyword in _BRANCHES:
        return _paired(listed, new, _partners(listed, new, overlay.get("discriminator")))
    return _paired(listed, new, range(len(new))) if keyword in _BY_POSITION else new


def _merge_named(old: Any, new: Any) -> Any:
    return (
        _union(old, new) if isinstance(old, list) and isinstance(new, list) else merge({} if old is None else old, new)
    )


def _union(old: list[Any], new: list[Any]) -> list[Any]:
    keys = old + new
    return [key for index, key in enumerate(keys) if keys.index(key) == index]


def _paired(old: list[Any], new: list[Any], partners: Sequence[int | None]) -> list[Any]:
    """Merge each overlay branch onto its partner in the base, and append those that have none."""
    merged = list(old)
    for branch, partner in zip(new, partners, strict=True):
        if branch is None:
            continue
        if partner is not None and partner < len(old):
            merged[partner] = merge(merged[partner], branch)
        else:
            merged.append(merge({}, branch))
    return merged


def _partners(old: list[Any], new: list[Any], discriminator: Any) -> list[int | None]:
    """Return for each overlay branch the index of the base branch that shares a tag value, or else its own position."""
    key = discriminator.get("propertyName") if isinstance(discriminator, dict) else None
    old_tags = [_tags(branch, key) for branch in old]
    partners: list[int | None] = []
    for position, branch in enumerate(new):
        tags = _tags(branch, key)
        free = [index for index in range(len(old)) if index not in partners]
        overlaps = {index: _overlap(tags, old_tags[index]) for index in free}
        best = max(free, key=lambda index: (overlaps[index], index == position), default=None)
        partners.append(best if best is not None and overlaps[best] else None)
    return [
        position if partner is None and position not in partners else partner
        for position, partner in enumerate(partners)
    ]


def _tags(branch: Any, only: Any) -> dict[str, set[str]]:
    """Return the listed values of each of a branch's keys, or those of the discriminator `only` if it has that key."""
    properties = branch.get("properties") if isinstance(branch, dict) else None
    tags = {}
    for key, child in properties.items() if isinstance(properties, dict) else ():
        if isinstance(child, dict):
            values = [child["const"]] if "const" in child else child.get("enum")
            if isinstance(values, list):
                tags[key] = set(map(canonical_json, values))
    return {only: tags[only]} if isinstance(only, str) and only in tags else tags


def _overlap(first: dict[str, set[str]], second: dict[str, set[str]]) -> int:
    """Return how many tag values two branches share, or 0 if any key tells them apart."""
    shared = [len(first[key] & second[key]) for key in first.keys() & second.keys()]
    return sum(shared) if all(shared) else 0
