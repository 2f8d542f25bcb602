"""Reads and judges documents as one of the schema's definitions, in place of its root."""

from collections.abc import Iterable
from dataclasses import replace

from odrgen.base.codes.input_codes import ProfileCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError, did_you_mean, failure
from odrgen.ontology.model.names import ROOT_NAME
from odrgen.ontology.model.ontology import Structure
from odrgen.ontology.model.subschemas import Schema, SchemaNode, pointer_text
from odrgen.ontology.output.corpus import Corpus
from odrgen.rdf.graph import Graph, fresh_blank
from odrgen.rdf.namespaces import JSON, SH

_MOST_LISTED = 12
# Only a judge states this, to point the definition's shape at a document. No output has it.
_DOCUMENT = JSON["document"]


def with_definition(structure: Structure, name: str) -> Structure:
    """Return the structure whose documents are a definition: by its name, the last part of that, or its pointer."""
    schema = structure.schema
    by_name = _by_name(schema)
    matches = (
        [name] if name in by_name else [full for full, node in by_name.items() if _answers(schema, full, node, name)]
    )
    if len(matches) == 1:
        return replace(structure, definition=by_name[matches[0]])
    if matches:
        message, remedy = f"several definitions are called {name!r}", f"Name one of {_listed(matches)}."
    else:
        message = f"the schema has no definition {name!r}"
        remedy = f"{did_you_mean(name, by_name)}It has {_listed(by_name)}." if by_name else "Leave out --as."
    raise failure(ProfileCode.UNKNOWN_DEFINITION, message, None, remedy)


def nothing_to_check(corpus: Corpus, structure: Structure, shapes: Graph) -> OdrgenError | None:
    """Return the refusal of a schema that would pass every document, since its constraints are all elsewhere."""
    ontology, schema = corpus.ontology, structure.schema
    if structure.document.constrains():
        return None
    classes = ontology.bindings.classes[ontology.places.of[structure.document]].get(0, ())
    targeting = {shape for term in classes for shape in shapes.subjects(SH.targetClass, term)}
    if len(targeting) > 1 or (ontology.dictionary_addition and not structure.definition):
        return None
    choices = _choices(schema)
    if not choices and not schema.is_openapi:
        return None
    part = f"#{corpus.project.schema_fragment}" if corpus.project.schema_fragment else "the root of the schema"
    part = f"the definition {corpus.definition}" if corpus.definition else part
    location, remedy = corpus.project.locate(("inputs", "schema")), _how_to_choose(schema, choices)
    return failure(ProfileCode.UNCONSTRAINED, f"nothing would be checked: {part} has no constraint", location, remedy)


def nothing_to_name(corpus: Corpus, structure: Structure) -> tuple[Diagnostic, ...]:
    """Return the warning for a lift by a root that describes nothing, where a definition would give the terms."""
    if structure.definition or structure.document.constrains() or corpus.ontology.dictionary_addition:
        return ()
    if not (choices := _choices(structure.schema)):
        return ()
    message = "no key gets a term of the ontology: the root of the schema describes nothing"
    location, remedy = corpus.project.locate(("inputs", "schema")), _how_to_choose(structure.schema, choices)
    return (Diagnostic(ProfileCode.UNCONSTRAINED, message, location, remedy, "warning"),)


def aim_shapes(shapes: Graph, corpus: Corpus, profile: str | None, definition: SchemaNode) -> None:
    """Make a definition's shape, and no longer the root's, judge the documents that `mark_documents` marks."""
    names = corpus.ontology.names
    shape, of_scalars = names.shape(corpus.ontology.places.of[definition].name), names.shape(ROOT_NAME.part("scalar"))
    if profile:
        shapes.by_subject.pop(names.profile_shape(profile, of_scalars), None)
        shape = own if (own := names.profile_shape(profile, shape)) in shapes.by_subject else shape
    shapes.by_subject.pop(of_scalars, None)
    shapes.add(shape, SH.targetObjectsOf, _DOCUMENT)


def mark_documents(graph: Graph) -> None:
    """Mark as documents the nodes that no other node holds. That of a lone scalar stands for its value."""
    held = {value for subject, _, value in graph if value != subject}
    documents = [graph.value(node, JSON.scalar) or node for node in graph.by_subject if node not in held]
    graph.describe(fresh_blank(), ((_DOCUMENT, document) for document in documents))


def _by_name(schema: Schema) -> dict[str, SchemaNode]:
    return {"::".join(parts): node for parts, node in schema.definitions.items()}


def _choices(schema: Schema) -> dict[str, SchemaNode]:
    return {name: node for name, node in _by_name(schema).items() if node.constrains()}


def _how_to_choose(schema: Schema, choices: dict[str, SchemaNode]) -> str:
    in_main_file = (node for node in choices.values() if node.file.name == schema.root.file.name)
    example = next((f', such as "#{pointer_text(node.pointer)}"' for node in in_main_file), "")
    option = f"Say what a document is with --as and one of {_listed(choices)}; or " if choices else "To choose, "
    return f"{option}end `schema` in the project file with a JSON Pointer{example}."


def _answers(schema: Schema, full_name: str, node: SchemaNode, name: str) -> bool:
    file, has_pointer, pointer = name.partition("#")
    is_in_file = f"/{node.file.name}".endswith(f"/{file}") if file else node.file.name == schema.root.file.name
    is_named_by_place = is_in_file and pointer == pointer_text(node.pointer) and bool(has_pointer or file)
    return is_named_by_place or full_name.endswith(f"::{name}")


def _listed(names: Iterable[str]) -> str:
    listed = list(names)
    more = f" and {len(listed) - _MOST_LISTED:,} more" if listed[_MOST_LISTED:] else ""
    return ", ".join(listed[:_MOST_LISTED]) + more
