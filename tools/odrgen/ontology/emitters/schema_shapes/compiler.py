"""Runs the keyword rules over a schema and gathers the shapes that they name."""

from collections.abc import Callable, Container, Iterable, Mapping
from itertools import chain

from odrgen.ontology.emitters.schema_shapes import arrays, combinators, objects, unevaluated, values
from odrgen.ontology.emitters.schema_shapes.common_shapes import COMMON_SHAPES
from odrgen.ontology.emitters.schema_shapes.form_fields import Questions
from odrgen.ontology.emitters.schema_shapes.scope import Scope
from odrgen.ontology.model.bindings import Slot
from odrgen.ontology.model.json_values import ANY, CONTAINERS, SCALARS
from odrgen.ontology.model.names import ROOT_NAME, Name
from odrgen.ontology.model.ontology import Ontology, Structure
from odrgen.ontology.model.recursion import Level
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.rdf.graph import Items, Statement, Value
from odrgen.rdf.namespaces import DCT, JSON, RDFS, SH
from odrgen.rdf.terms import Term, literal

Shapes = dict[Term, tuple[Statement, ...]]
Rule = Callable[[Scope, SchemaNode], Iterable[Statement]]

# These run once `type` and `enum` have narrowed what the value can be.
RULES: tuple[Rule, ...] = (
    values.strings,
    values.numbers,
    objects.objects,
    arrays.arrays,
    combinators.reference,
    combinators.combinators,
    unevaluated.unevaluated,
)


class ShapeCompiler:
    """Compiles a schema to shapes. Given the base's compiler, it compiles a profile, less the base's own subtrees."""

    def __init__(
        self,
        ontology: Ontology,
        structure: Structure,
        base: "ShapeCompiler | None" = None,
        questions: Questions | None = None,
    ) -> None:
        self.ontology = ontology
        self.recursion = structure.recursion
        self.shapes: Shapes = {}
        self._schema = schema = structure.schema
        self._questions = questions
        self._asked: set[SchemaNode] = set()
        self._compiled: dict[object, list[Statement]] = {}
        # A skipped subtree could hold a softened shape, whose target would then seem to have gone.
        self._shared = base._compiled if base and not ontology.bindings.softened else {}
        self._names = {node: Name.of_definition(parts) for parts, node in schema.definitions.items()}
        # The items of a list that is a definition have a node shape, for the keys that refer to the list to share.
        # Items that are themselves referred to have a level of recursion of their own, and are left out.
        self.named_items = {
            node.items: name.part("item")
            for node, name in self._names.items()
            if node.items and arrays.is_plain_list(node) and node.items not in self.recursion.cycles
        }
        self._names |= self.named_items
        self._wanted: dict[Name, tuple[Scope, SchemaNode]] = {}
        self._pending: list[tuple[Scope, SchemaNode]] = []

    def compile(self) -> Shapes:
        places, bindings = self.ontology.places, self.ontology.bindings
        self._compile_root()
        for node in self._schema.definitions.values():
            self.referenced(node, self.recursion.start(node), scalars_only=False)
        for scope, node in self._pending:
            is_target = node in self.recursion.targeted and not scope.scalars_only
            target = [(SH.targetClass, bindings.own_class(places.of[node]))] if is_target else []
            scope.node_shape([*target, *scope.constraints(node)])
        return self.shapes

    def constraints(self, scope: Scope, node: SchemaNode) -> list[Statement]:
        key = (node, scope.name, scope.kinds, scope.typed_dates, scope.items_judged is node)
        if not node.has_refs and key in self._shared:
            return list(self._shared[key])
        statements = [*self._wording(node), *values.types(scope, node), *values.enum(scope, node)]
        if (kinds := node.stated_kinds()) is not None:
            scope = scope.narrowed(kinds)
        for rule in RULES:
            statements += rule(scope, node)
        self._compiled[key] = statements
        return list(statements)

    def field(self, node: SchemaNode, slot: Slot) -> list[Statement]:
        """Return what names and cites the shape of one key: its question, and the wording that its property lacks."""
        self._asked.add(node)
        question = self._questions.field(node, slot) if self._questions else []
        wording = self.ontology.shape_wording
        if slot.place not in wording.shared_slots:
            return question
        statements = [
            *question,
            *self._own_wording(node, SH.name, SH.description),
            *wording.from_rows.get(slot.place, ()),
        ]
        name = next((value for predicate, value in statements if predicate == SH.name), None)
        # A shape has one name in a language, so any other title is its label.
        return [(RDFS.label if p == SH.name and value != name else p, value) for p, value in statements]

    def referenced(self, node: SchemaNode, level: Level, scalars_only: bool) -> Term:
        """Return the shape of a subschema that is referred to, and queue it to be compiled."""
        name = self._names.get(node) or self._name_by_pointer(node)
        if scalars_only:
            name = name.part("scalar")
        elif level.turns:
            name = name.part(f"depth-{level.turns + 1}")
        if name not in self._wanted:
            self._wanted[name] = (Scope(self, name, level, SCALARS if scalars_only else ANY, scalars_only), node)
            self._pending.append(self._wanted[name])
        return self.ontology.names.shape(name)

    def _name_by_pointer(self, node: SchemaNode) -> Name:
        in_other_file = [node.file.name] if node.file.name != self._schema.root.file.name else []
        return Name(":" + Name.of_definition([*in_other_file, *map(str, node.pointer or ["root"])]).text, True)

    def _wording(self, node: SchemaNode) -> list[Statement]:
        if node in self._asked and self.ontology.places.of[node] in self.ontology.shape_wording.shared_slots:
            return []
        statements = self._own_wording(node, RDFS.label, RDFS.comment)
        if self._questions and node not in self._asked:
            statements += self._questions.source(node)
        return statements

    def _own_wording(self, node: SchemaNode, of_title: Term, of_description: Term) -> list[Statement]:
        """Return the title, description and citation of a subschema, unless a term carries them."""
        wording = self.ontology.shape_wording
        statements: list[Statement] = []
        for predicate, text in ((of_title, node.title), (of_description, node.description)):
            if text and (self.ontology.places.of[node], text) not in wording.carried:
                statements.append((predicate, literal(text, language=self.ontology.language)))
        if wording.citations and (source := wording.citations.get((node.file.name, node.pointer))):
            statements.append((DCT.source, source))
        return statements

    def _compile_root(self) -> None:
        root = self._schema.root
        scope = Scope(self, ROOT_NAME, self.recursion.start(root), CONTAINERS)
        statements = scope.constraints(root)
        if addition := self.ontology.dictionary_addition:
            statements.append((SH.node, scope.part("dictionary").shape_of(addition)))
        scope.node_shape([(SH.targetClass, self.ontology.bindings.own_class(self.ontology.places.root)), *statements])

        # A document that is one scalar has a node too, which must not be taken for an empty object.
        lone = scope.part("scalar")
        if root.possible_kinds() & SCALARS:
            judged = lone.on("value", JSON.scalar, (SH.node, self.referenced(root, scope.level, scalars_only=True)))
        else:
            judged = (SH.property, JSON.IsNoScalar)
        lone.node_shape([(SH.targetSubjectsOf, JSON.scalar), judged])


def mentioned(statements: Iterable[Statement], among: Container[Term]) -> list[Term]:
    """Return the terms of `among` that the statements have as values, also inside lists and blank nodes."""
    found = []
    pending: list[Value] = [value for _, value in statements]
    for value in pending:
        if not isinstance(value, str):
            pending += value.members if isinstance(value, Items) else [inner for _, inner in value.statements]
        elif value in among:
            found.append(value)
    return found


def common_shapes_for(*users: Mapping[Term, Iterable[Statement]]) -> Shapes:
    """Return those of the shared shapes that some shapes use."""
    used: Shapes = {}
    pending: list[Iterable[Statement]] = [chain.from_iterable(shapes.values()) for shapes in users]
    for statements in pending:
        for term in mentioned(statements, COMMON_SHAPES):
            if term not in used:
                used[term] = COMMON_SHAPES[term]
                pending.append(used[term])
    return used
