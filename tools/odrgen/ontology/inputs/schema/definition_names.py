"""Names a schema's definitions: the subschemas that are not written inside the root or another subschema."""

from collections.abc import Mapping

from odrgen.ontology.inputs.schema.drafts import DEFINITIONS, SCHEMA_LISTS, SCHEMA_MAPS, SCHEMAS
from odrgen.ontology.model.subschemas import Pointer, SchemaNode, pointer_text

Name = tuple[str, ...]


def named(file_parts: Mapping[SchemaNode, Name]) -> dict[Name, SchemaNode]:
    """Return the nodes by a name made from their file and position. On a clash, the later is named by its pointer."""

    def precedence(node: SchemaNode) -> tuple[object, ...]:
        is_definition = len(node.pointer) > 1 and node.pointer[-2] in DEFINITIONS
        return len(file_parts[node]), not is_definition, len(node.pointer), node.file.name, pointer_text(node.pointer)

    names: dict[Name, SchemaNode] = {}
    for node in sorted(file_parts, key=precedence):
        name = (*file_parts[node], *_short(node.pointer))
        if not name or name in names:
            name = (*file_parts[node], *map(str, node.pointer))
        while not name or name in names:
            name = (node.file.name, *name)
        names[name] = node
    return dict(sorted(names.items()))


def _short(pointer: Pointer) -> Name:
    """Return the steps of a pointer that the author chose, without the keywords and indices between them."""
    steps = list(reversed(pointer))
    parts = []
    if pointer[:2] == ("components", "schemas") and len(pointer) > 2:
        steps[-2:] = ["$defs"]
    while steps:
        step = steps.pop()
        if steps and step in SCHEMA_MAPS:
            parts.append(str(steps.pop()))
        elif not steps or not (step in SCHEMAS or step in SCHEMA_LISTS or isinstance(step, int)):
            parts.append(str(step))
    return tuple(parts)
