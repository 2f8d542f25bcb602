"""A SHACL file of any size, most of it in blank nodes and lists."""

import random

_PREFIXES = "@prefix ex: <https://example.org/> .\n@prefix sh: <http://www.w3.org/ns/shacl#> .\n"
_PROPERTIES, _LISTS, _MEMBERS = 5, 2, 4
_TRIPLES_A_SHAPE = 2 + 4 * _PROPERTIES + _LISTS * (1 + 2 * _MEMBERS)


def write_shapes(path, triples):
    chance = random.Random(1)
    with path.open("w", encoding="utf-8") as file:
        file.write(_PREFIXES)
        for number in range(triples // _TRIPLES_A_SHAPE):
            file.write(f"ex:Shape{number} a sh:NodeShape ;\n")
            file.writelines(f"  sh:property [ {_property(number, slot, chance)} ] ;\n" for slot in range(_PROPERTIES))
            file.write(f"  sh:targetClass ex:Class{number} .\n")


def _property(number, slot, chance):
    """Half the paths are common to all shapes, so many blank nodes differ only in their owner."""
    name = f"common{slot}" if chance.random() < 0.5 else f"own{number}-{slot}"
    statements = [f"sh:path ex:{name}", "sh:nodeKind sh:Literal", "sh:maxCount 1"]
    if slot < _LISTS:
        members = " ".join(f'"value {slot + member}"' for member in range(_MEMBERS))
        statements.append(f"sh:in ( {members} )")
    return " ; ".join(statements)
