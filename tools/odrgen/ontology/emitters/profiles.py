"""Emits what one profile changes in the shapes: each changed shape and its ancestors, under the profile's own IRIs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from odrgen.ontology.emitters.classes import statements_in
from odrgen.ontology.emitters.common_statements import add_statements
from odrgen.ontology.emitters.foundation import versioned
from odrgen.ontology.emitters.schema_shapes.compiler import ShapeCompiler, Shapes, common_shapes_for, mentioned
from odrgen.ontology.emitters.schema_shapes.form_fields import Questions
from odrgen.ontology.emitters.shapes import as_graph, base_common_shapes
from odrgen.ontology.emitters.term_shapes import targets_in_profile
from odrgen.ontology.emitters.vocabularies import add_scheme
from odrgen.ontology.model.ontology import Ontology
from odrgen.ontology.model.ontology_terms import OntologyTerm
from odrgen.rdf.graph import Anonymous, Graph, Items, Statement, Value
from odrgen.rdf.namespaces import DCT, ODR, RDF, TARGETS
from odrgen.rdf.terms import Term, literal


class BaseShapes:
    """The shapes that the schema gives with no profile."""

    def __init__(self, ontology: Ontology) -> None:
        self._ontology = ontology
        self.compiler = ShapeCompiler(ontology, ontology.structure) if ontology.structure else None
        self.shapes: Shapes = self.compiler.compile() if self.compiler else {}

    @cached_property
    def common(self) -> Shapes:
        return base_common_shapes(self._ontology, self.shapes)

    @cached_property
    def targeted(self) -> list[Term]:
        return [shape for shape, statements in self.shapes.items() if any(p in TARGETS for p, _ in statements)]


@dataclass(frozen=True, slots=True)
class ProfileShapes:
    """The shapes that one profile changes or adds."""

    name: str
    shapes: Shapes
    replaced_targets: frozenset[Term]
    """The base's shapes that must lose their targets under this profile."""
    questions: Questions


def profile_shapes(ontology: Ontology, name: str, base: BaseShapes) -> ProfileShapes:
    questions = Questions(ontology, ontology.profiles[name])
    structure = ontology.profiles[name].structure
    if not structure or structure is ontology.structure:
        return ProfileShapes(name, {}, frozenset(), questions)
    compiled = ShapeCompiler(ontology, structure, base.compiler, questions).compile()
    renamed = {shape: ontology.names.profile_shape(name, shape) for shape in _changed(compiled, base.shapes)}
    shapes: Shapes = {}
    for shape, own in renamed.items():
        origin = [(ODR.replaces, shape)] if shape in base.shapes else []
        shapes[own] = (*_renamed(compiled[shape], renamed), *origin)
    replaced = frozenset(shape for shape in base.targeted if shape in renamed or shape not in compiled)
    shapes |= {shape: body for shape, body in common_shapes_for(shapes).items() if shape not in base.common}
    return ProfileShapes(name, shapes, replaced, questions)


def terms_by_profile(ontology: Ontology) -> dict[str, list[OntologyTerm]]:
    """Return, for each profile, the ontology's own terms that stand at a place which it adds."""
    terms: dict[str, list[OntologyTerm]] = {name: [] for name in ontology.profiles}
    for term in ontology.terms.values():
        if not term.is_outside:
            for name in {name for place in term.places for name in place.profiles}:
                terms[name].append(term)
    return terms


def profile_graph(ontology: Ontology, changed: ProfileShapes, terms: Iterable[OntologyTerm]) -> Graph:
    """Return a profile's graph: its shapes, the terms at the places that it adds, and the schemes that only it has."""
    graph, name = as_graph(changed.shapes | targets_in_profile(ontology, changed.name)), changed.name
    graph.describe(ontology.names.graph(f"profile/{name}"), _header(ontology, changed))
    graph.describe(ontology.names.in_profile(name, ":context"), _context(ontology, name))
    for file in ontology.profiles[name].shapes:
        add_statements(graph, file.graphs.get("shapes", {}))
        graph.add(ontology.names.in_profile(name, ":context"), DCT.source, ontology.names.source(file.name))
    for group, statements in changed.questions.groups():
        graph.describe(group, statements)
    for term in terms:
        graph.describe(term.iri, (pair for pair in statements_in(ontology, term, name) if pair[0] != DCT.source))
        if term.profiles:
            graph.describe(term.iri, _overlays(ontology, name))
    for scheme in ontology.schemes.values():
        if name in scheme.profiles:
            add_scheme(graph, scheme)
    return graph


def without_targets(graph: Graph, shapes: Iterable[Term]) -> Graph:
    result = Graph()
    result.by_subject = dict(graph.by_subject)
    for shape in shapes:
        result.by_subject[shape] = {pair: None for pair in graph.by_subject[shape] if pair[0] not in TARGETS}
    return result


def _changed(compiled: Shapes, base: Shapes) -> list[Term]:
    """Return the shapes that differ from the base's, and all that lead to them."""
    users: dict[Term, list[Term]] = defaultdict(list)
    for shape, statements in compiled.items():
        for term in mentioned(statements, compiled):
            users[term].append(shape)
    changed = [
        shape
        for shape, statements in compiled.items()
        if statements != base.get(shape) and set(statements) != set(base.get(shape, ()))
    ]
    seen = set(changed)
    for shape in changed:
        for user in users[shape]:
            if user not in seen:
                seen.add(user)
                changed.append(user)
    return changed


def _renamed(statements: Iterable[Statement], names: Mapping[Term, Term]) -> tuple[Statement, ...]:
    return tuple([(p, names.get(v, v) if isinstance(v, str) else _renamed_inside(v, names)) for p, v in statements])


def _renamed_inside(value: Items | Anonymous, names: Mapping[Term, Term]) -> Value:
    if isinstance(value, Anonymous):
        return Anonymous(_renamed(value.statements, names))
    return Items(tuple([names.get(m, m) if isinstance(m, str) else _renamed_inside(m, names) for m in value.members]))


def _header(ontology: Ontology, changed: ProfileShapes) -> Iterator[Statement]:
    names = ontology.names
    yield from versioned(ontology, f"profile/{changed.name}")
    yield DCT.title, literal(f"{ontology.header.title}: {changed.name}", language=ontology.language)
    yield DCT.requires, names.shapes_graph(None)
    yield ODR.validationContext, names.in_profile(changed.name, ":context")
    yield from ((ODR.replacesTargetsOf, shape) for shape in changed.replaced_targets)


def _context(ontology: Ontology, name: str) -> Iterator[Statement]:
    profile = ontology.profiles[name]
    yield RDF.type, ODR.ValidationContext
    yield ODR.form, literal(name)
    yield ODR.formVersion, literal(profile.version or ontology.header.version)
    yield ODR.boundedContext, profile.context_term or ontology.names.ontology
    yield from _overlays(ontology, name)


def _overlays(ontology: Ontology, name: str) -> list[Statement]:
    return [(DCT.source, ontology.names.source(overlay)) for overlay in ontology.profiles[name].overlays]
