"""Finds the questions of a form, each with its own answer and with its follow-ups nested under it."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from odrgen.base.memory import Memo
from odrgen.ontology.model.ontology import Ontology, reference_text
from odrgen.ontology.model.places import Place
from odrgen.ontology.model.subschemas import SchemaNode
from odrgen.site.conditions import TYPE_WORDS, clauses
from odrgen.site.demands import REQUIRED, Rule, rules_of
from odrgen.site.document_fields import DocumentField, Premises
from odrgen.site.question_numbers import is_number

_MOST_REPEATS, _DEEPEST, _DEEPEST_ANSWER = 20, 40, 3


@dataclasses.dataclass(eq=False, slots=True)
class AskedField:
    """A field as a form shows it. One that several branches describe is a question in each."""

    field: DocumentField
    when: Premises
    owner: "AskedField | None"
    """The question whose object has its key, wherever the page puts the two."""
    references: list[str]
    title: str
    description: str
    number: str = ""
    """The reference that places it in the form, if it has one."""
    is_changed: bool = False
    """Whether the form's rules or title for it are not the base's."""
    decides: bool = False
    """Whether a condition of another question is about it."""
    is_cut: bool = False
    """Whether the questions within it are left to its definition's page, because they repeat or recur."""
    rules: list[Rule] = dataclasses.field(default_factory=list)
    answer: "AskedField | None" = None
    """The choice within it that answers it, and that has no wording of its own."""
    inner: list["AskedField"] = dataclasses.field(default_factory=list)

    @property
    def is_list(self) -> bool:
        return any(child.owner_depth for child in self.field.children.values())

    @property
    def is_group(self) -> bool:
        """Whether it only gathers fields, so that they can stand without it."""
        return bool(self.field.children) and not self.answer and not self.is_list

    @property
    def is_required(self) -> bool:
        return any(REQUIRED in rule.phrases and not rule.when for rule in self.rules)

    def owners(self) -> Iterator["AskedField"]:
        """Yield the questions of the objects that hold it, the innermost first."""
        owner = self.owner
        while owner:
            yield owner
            owner = owner.owner

    def walk(self) -> Iterator["AskedField"]:
        """Yield it and the questions that are nested under it, in order."""
        yield self
        for question in self.inner:
            yield from question.walk()


def places_with_questions(ontology: Ontology) -> dict[str, set[Place]]:
    """Return for each keyword that numbers questions the places at or above a subschema that has it."""
    places: dict[str, set[Place]] = defaultdict(set)
    for node, start in ontology.places.of.items():
        for key in ontology.question_keys.intersection(node.annotations):
            place: Place | None = start
            while place and place not in places[key]:
                places[key].add(place)
                place = place.parent
    return places


class QuestionFinder:
    """Walks a profile's fields beside the base's, and keeps those that the form numbers, changes or depends on."""

    def __init__(self, key: str | None, numbered: set[Place], sentences: Memo[DocumentField, list[str]]) -> None:
        self._key, self._numbered, self._sentences = key or "", numbered, sentences
        self._visits = Counter[Place | None]()
        self._reached: set[Place | None] = set()

    def find(self, tops: Sequence[tuple[DocumentField, DocumentField | None]]) -> list[AskedField]:
        """Return the questions of the document, then those of each definition that the document did not lead to."""
        questions = []
        for top, base in tops:
            places = [child.place for child in top.children.values() if child.place]
            is_new = self._reached.isdisjoint([place for place in places if place.parent is top.place] or places)
            if is_new and (top.place in self._numbered or top.is_rewritten(base)):
                questions += self._inner(top, base, None, 0)
        return questions

    def _inner(
        self, parent: DocumentField, base: DocumentField | None, owner: AskedField | None, answer_depth: int
    ) -> list[AskedField]:
        """Return the questions of one object. `answer_depth` levels of fields are shown whatever the form says."""
        questions, wanted = [], set()
        for key, child in parent.children.items():
            in_base = base.children.get(key) if base else None
            self._reached.add(child.place)
            for when, part in child.by_branch() if child.place else ():
                questions.append(question := self._question(child, part, when, owner))
                question.is_changed = self._differs(child, in_base)
                self._descend(question, in_base, answer_depth - 1, is_touched=child.is_rewritten(in_base))
                is_needed = owner and owner.references and any(case.is_requirement for case in part.cases)
                if question.references or question.is_changed or question.inner or answer_depth > 0 or is_needed:
                    wanted.add(question)
        cases = (case for question in wanted for case in question.field.cases)
        premises = {premise for case in cases for premise in case.when if premise.subject is parent}
        deciding = {key for premise in premises for clause in clauses(premise.condition) for key in clause.keys[:1]}
        for question in questions:
            question.decides = question.field.key in deciding
        kept = [question for question in questions if question in wanted or question.decides]
        for question in kept:
            question.rules = rules_of(question.field, question.when)
            _take_answer(question)
        return _with_follow_ups_nested(kept)

    def _descend(
        self, question: AskedField, base: DocumentField | None, answer_depth: int, *, is_touched: bool
    ) -> None:
        part = question.field
        may_ask = part.place in self._numbered or (self._numbered and any(node.has_refs for node in part.nodes))
        if not (may_ask or is_touched or answer_depth > 0) or not part.children:
            return
        if any(node.has_refs for node in part.nodes):
            above = [other.place for other in part.ancestors()]
            if part.place in above or self._visits[part.place] >= _MOST_REPEATS or len(above) >= _DEEPEST:
                question.is_cut = True
                return
            self._visits[part.place] += 1
        question.inner = self._inner(part, base, question, answer_depth)
        if question.references and not any(other.references for inner in question.inner for other in inner.walk()):
            question.inner = self._inner(part, base, question, _DEEPEST_ANSWER)

    def _question(
        self, whole: DocumentField, part: DocumentField, when: Premises, owner: AskedField | None
    ) -> AskedField:
        nodes = _wording_nodes(part) or _wording_nodes(whole)
        branches = (branch for node in nodes for branch in (*node.one_of, *node.any_of))
        stated = (reference_text(node.annotations.get(self._key)) for node in (*nodes, *branches))
        references = list(dict.fromkeys(filter(None, stated)))
        nodes.sort(key=lambda node: self._key not in node.annotations)
        title = next((node.title.strip() for node in nodes if node.title and node.title.strip()), "")
        description = next((node.description for node in nodes if node.description), "")
        return AskedField(part, when, owner, references, title, description, next(filter(is_number, references), ""))

    def _differs(self, child: DocumentField, base: DocumentField | None) -> bool:
        if not base or {node.title for node in child.nodes} != {node.title for node in base.nodes}:
            return True
        return self._sentences[child] != self._sentences[base]


def _wording_nodes(part: DocumentField) -> list[SchemaNode]:
    """Return the subschemas that can word or number a field: its own, then its items'. A tag's title names a value."""
    nodes = [node for case in part.cases if case.describes for node in case.node.with_conjuncts()]
    items = [inner for node in nodes if node.items for inner in node.items.with_conjuncts()]
    return [*nodes, *items] or part.nodes[:1]


def _with_follow_ups_nested(questions: list[AskedField]) -> list[AskedField]:
    """Move each question of one object that only some answers bring in under the question that has those answers."""
    by_key: dict[str | None, list[AskedField]] = defaultdict(list)
    for question in questions:
        by_key[question.field.key].append(question)
    staying: list[AskedField] = []
    for question in questions:
        premises = (premise for premise in reversed(question.when) if premise.subject is question.field.parent)
        keys = (key for premise in premises for clause in clauses(premise.condition) for key in clause.keys[:1])
        earlier = (other for key in keys for other in by_key[key] if {*other.when} < {*question.when})
        (leader.inner if (leader := next(earlier, None)) else staying).append(question)
    return staying


def _take_answer(question: AskedField) -> None:
    """Make one question of an object and the choice within it, if only one of the two has wording."""
    if question.is_list:
        return
    parts = [inner for inner in question.inner if inner.owner is question and {*inner.when} == {*question.when}]
    untitled = [part for part in parts if part.title in ("", question.title)]
    for part in untitled if question.title else parts if len(parts) == 1 else ():
        is_choice = any(rule.values or TYPE_WORDS["boolean"] in rule.phrases for rule in part.rules)
        if is_choice and not part.field.children and (part.decides or len(untitled) <= 1):
            question.answer, question.title = part, question.title or part.title
            question.number = question.number or part.number
            question.inner = [*part.inner, *(inner for inner in question.inner if inner is not part)]
            part.inner = []
            return
