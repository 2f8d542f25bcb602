"""Prepares the page of a form: its sections and questions in words, with their anchors and links."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias, cast

from odrgen.base.diagnostics import counted, shortened
from odrgen.ontology.model.constraint_words import one_of, value_text
from odrgen.ontology.model.json_values import canonical_json
from odrgen.ontology.model.names import capitalised, spaced
from odrgen.ontology.model.places import Place
from odrgen.site.addresses import Ref, digest, place_id
from odrgen.site.catalogue import Catalogue
from odrgen.site.conditions import TYPE_WORDS, Clause, KeyPath, clauses
from odrgen.site.demand_words import value_lists
from odrgen.site.demands import REQUIRED, Rule, premise_words, required_keys, rule_words, subject_path
from odrgen.site.document_fields import DocumentField, Premise
from odrgen.site.form_questions import AskedField
from odrgen.site.form_sections import FormSection, form_sections
from odrgen.site.linked_words import joined, phrase

_MOST_CHOICES, _LONGEST_NAME, _LONGEST_ANCHOR, _MOST_UNFOLDED = 60, 60, 40, 8


class ListedQuestion(NamedTuple):
    """One question of a form, as an index lists it."""

    form: Ref
    number: str
    """Empty if the form does not number it."""
    wording: str
    anchor: str
    """Its id on the form's page."""
    path: str
    """Where a document holds its answer."""
    context: str = ""
    """Further words that belong to it: the wording of the question that it follows, and its description."""


class AnswerView(NamedTuple):
    """What one field may hold."""

    reference: str
    """Its references, but for the number of its question."""
    term: Ref
    """Labelled with the field's key, and named with its whole path."""
    is_required: bool
    choices: list[str]
    is_multiple: bool
    rules: list[Ref]


class QuestionView(NamedTuple):
    """A question, with the choice that answers it and with what is nested under it."""

    anchor: str
    number: str
    wording: str
    description: str
    origin: str
    """The title of the group that it has left, unless that heads its section."""
    optional_group: Ref | None
    """The group without which it is not required after all."""
    own: AnswerView
    answer: AnswerView | None
    branches: list["Branch"]
    is_heading: bool
    """Whether its section has its number and its wording."""
    is_group: bool
    is_cut: bool
    is_folded: bool
    """Whether its fields are many, and none is numbered."""


class Branch(NamedTuple):
    """Neighbouring questions that apply in the same case."""

    when: Ref | None
    paths: list[str]
    """Those of the fields that the case is about."""
    questions: list[QuestionView]


class SectionView(NamedTuple):
    """A section, as the contents list and its heading show it."""

    anchor: str
    number: str
    title: str
    branches: list[Branch]
    elsewhere: list[tuple[str, Ref, str]]
    """The number and the link of each follow-up that stands in another section, and the question that it follows."""


_Context: TypeAlias = tuple[Premise | AskedField, ...]
"""What a question depends on: premises, and the lists whose items have it."""


class _PagePosition(NamedTuple):
    """Where on the page some questions stand."""

    section: FormSection
    above: tuple[AskedField, ...] = ()
    told: _Context = ()
    """The part of their context that the page has stated around them."""


class FormPage:
    """A form in words."""

    def __init__(self, catalogue: Catalogue, name: str, questions: list[AskedField], of_document: list[str]) -> None:
        self._catalogue, self.form = catalogue, catalogue.profile(name)
        self.of_document = of_document
        """The sentences for what the form demands of the document as a whole."""
        sections, others = form_sections(questions)
        self._anchors: dict[AskedField, str] = {}
        self._taken: set[str] = set()
        self._shown_as: dict[AskedField, AskedField] = {}
        """For each question, itself; for the choice that answers one, that one."""
        self._at_key: dict[tuple[DocumentField | None, str | None], list[AskedField]] = defaultdict(list)
        for top in (*(question for section in sections for question in section.questions), *others):
            for question in top.walk():
                self._anchors[question] = self._anchor("q", question.number, question.field.path)
                for part in filter(None, (question, question.answer)):
                    self._shown_as[part] = question
                    self._at_key[part.field.parent, part.field.key].append(part)
        self._leaders = {inner: question for question in self._anchors for inner in question.inner}
        self._wrappers = _wrappers(self._anchors)
        self.sections = [self._section(section) for section in sections]
        self.others = self._branches(others, _PagePosition(FormSection("", [], others)))

    def summary(self) -> str:
        asked = sum(bool(question.references or question.number) for question in self._anchors)
        if not asked:
            return f"{counted(len(self._anchors), 'field')}, with no question numbers."
        return f"{counted(asked, 'question')}{f' in {len(self.sections)} sections' if self.sections[1:] else ''}."

    def listed(self) -> Iterator[ListedQuestion]:
        """Yield the questions in the order of the page. The choice that answers one leads to that question."""
        for part, question in self._shown_as.items():
            leader = self._leaders.get(question)
            context = f"{self._wording(leader) if leader else ''} {part.description}".strip()
            references = [text for text in part.references if part is question or text not in question.references]
            for reference in references or ([""] if part is question and part.title and not part.number else []):
                anchor = self._anchors[question]
                yield ListedQuestion(self.form, reference, self._wording(question), anchor, part.field.path, context)

    def links(self) -> dict[Place, list[Ref]]:
        """Return for each place the links to its questions, each named with its reference."""
        links: dict[Place, dict[tuple[str, str], Ref]] = defaultdict(dict)
        for part, question in self._shown_as.items():
            link = Ref(self._wording(question), f"{self.form.path}#{self._anchors[question]}", "question")
            reference = ", ".join(part.references)
            if place := part.field.place:
                links[place].setdefault((reference, link.label), link._replace(name=reference))
        return {place: list(refs.values()) for place, refs in links.items()}

    def _anchor(self, kind: str, number: str, identity: str) -> str:
        """Return an id from a number. Where that is taken or there is none, it has a digest of the path too."""
        anchor = "-".join([kind, *re.findall(r"[A-Za-z0-9.]+", number)])[:_LONGEST_ANCHOR]
        while anchor == kind or anchor in self._taken:
            identity = digest(identity)
            anchor = f"{anchor}-{identity[:6]}"
        self._taken.add(anchor)
        return anchor

    def _wording(self, question: AskedField) -> str:
        if question.title or question.field.key is None:
            return question.title or "Any other field"
        slot = self._catalogue.ontology.bindings.slots.get(question.field.place) if question.field.place else None
        term = self._catalogue.terms.get(slot.predicate) if slot else None
        is_own = slot and slot.predicate not in self._catalogue.uses.places
        return capitalised(term.label if term and is_own else spaced(question.field.key))

    def _section(self, section: FormSection) -> SectionView:
        title = " · ".join(dict.fromkeys(map(self._wording, section.titles))) or "General"
        anchor = self._anchor("section", section.number, (section.titles or section.questions)[0].field.path)
        elsewhere = [
            (inner.number, self._link(inner, self._wording(inner)), self._name(leader))
            for inner, leader in section.elsewhere
        ]
        return SectionView(
            anchor, section.number, title, self._branches(section.questions, _PagePosition(section)), elsewhere
        )

    def _branches(self, questions: Sequence[AskedField], position: _PagePosition) -> list[Branch]:
        """Return questions in runs, each with whatever of their context the page has not yet stated."""

        def untold(question: AskedField) -> _Context:
            return tuple(step for step in _context(question) if step not in position.told)

        branches = []
        for context, members in groupby(questions, untold):
            within = position._replace(told=(*position.told, *context))
            premises = [step for step in context if isinstance(step, Premise)]
            subjects = ((premise, clause.keys) for premise in premises for clause in clauses(premise.condition))
            paths = dict.fromkeys(subject_path(premise.subject, premise, keys) for premise, keys in subjects if keys)
            views = [self._view(question, within) for question in members]
            branches.append(Branch(self._case(context, position) if context else None, list(paths), views))
        return branches

    def _case(self, context: _Context, position: _PagePosition) -> Ref:
        """Return a context in words, such as `For each of “Rooms”, if 3.1 is Yes`."""
        parts: list[Ref] = []
        for is_premise, steps in groupby(context, lambda step: isinstance(step, Premise)):
            if is_premise:
                premises = cast(list[Premise], list(steps))
                note = ", which this form does not offer" if any(map(self._is_not_offered, premises)) else ""
                parts.append(phrase("if ", *premise_words(premises, self._subject), note))
                continue
            for held in cast(Iterator[AskedField], steps):
                is_near = position.above[-1:] == (held,)
                parts.append(phrase("for each item") if is_near else phrase("for each of ", self._quoted(held)))
        opening, *rest = joined(parts, ", ").parts
        return phrase(capitalised(opening.label), *rest)

    def _is_not_offered(self, premise: Premise) -> bool:
        """Return whether a premise asks for an answer that the question's own choices lack."""
        clause = premise.condition
        if not isinstance(clause, Clause) or clause.is_negated or not clause.values:
            return False
        question = self._question_at(premise.subject, clause.keys)
        offered = question.rules[0].values if question and question.rules else ()
        return bool(offered) and clause.values.isdisjoint(map(canonical_json, offered))

    def _view(self, question: AskedField, position: _PagePosition) -> QuestionView:
        owner, answer, section, within = question.owner, question.answer, position.section, list(question.walk())[1:]
        is_at_home = owner in section.titles or any(owner in (other, other.owner) for other in position.above)
        is_head = question.number == section.number and not position.above
        is_apart = not (is_at_home or is_head or (owner and owner in section.questions and not owner.inner))
        return QuestionView(
            anchor=self._anchors[question],
            number="" if is_head and not question.inner and question.is_group else question.number,
            wording=self._wording(question),
            description=question.description or (answer.description if answer else ""),
            origin=owner.title if owner and owner not in self._wrappers and is_apart else "",
            optional_group=self._optional_group(question, position),
            own=self._answer(question, question.number),
            answer=self._answer(answer, question.number) if answer else None,
            branches=self._branches(question.inner, position._replace(above=(*position.above, question))),
            is_heading=is_head and section.titles == [question],
            is_group=question.is_group,
            is_cut=question.is_cut,
            is_folded=bool(question.references and within[_MOST_UNFOLDED:]) and not any(q.references for q in within),
        )

    def _optional_group(self, question: AskedField, position: _PagePosition) -> Ref | None:
        """Return the group that a required question has left, if it is required only when that group is given."""
        inner = question
        for owner in question.owners() if question.is_required else ():
            is_implied = inner.field.owner_depth or any(owner in (other, other.owner) for other in position.above)
            if is_implied or (owner.is_required and owner in position.section.questions):
                break
            if not owner.is_required:
                return self._quoted(owner)
            inner = owner
        return None

    def _answer(self, question: AskedField, number: str) -> AnswerView:
        field, rules = question.field, question.rules
        always = rules[0] if rules and not rules[0].when else Rule((), ())
        values, as_choices = _choices(field, always)
        evident = [TYPE_WORDS["object"], f"each item is {TYPE_WORDS['object']}"] if field.children else []
        left = tuple(words for words in always.phrases if words not in (REQUIRED, *evident, *as_choices))
        undescribed = [key for key, child in field.children.items() if not child.place]
        worded = [
            Rule((), left),
            *(rule for rule in rules if rule.when),
            *required_keys(field, undescribed, question.when),
        ]
        return AnswerView(
            reference=", ".join(reference for reference in question.references if reference != number),
            term=self._term(field),
            is_required=question.is_required,
            choices=[value_text(value) for value in values],
            is_multiple=TYPE_WORDS["array"] in as_choices,
            rules=[phrase(*rule_words(rule, self._subject)) for rule in worded if rule.phrases],
        )

    def _term(self, field: DocumentField) -> Ref:
        slot = self._catalogue.ontology.bindings.slots.get(field.place) if field.place else None
        path = self._catalogue.ref(slot.predicate).path if slot else ""
        if slot and slot.predicate in self._catalogue.uses.places:
            path += f"#{place_id(slot.place)}"
        return Ref("*" if field.key is None else field.key, path, "code", field.path)

    def _question_at(self, field: DocumentField, keys: KeyPath) -> AskedField | None:
        """Return the question of the value that some keys lead to from a field, if the page shows it."""
        question = next((q for q in self._at_key.get((field.parent, field.key), ()) if q.field is field), None)
        for key in keys:
            if not (question := next(iter(self._at_key.get((field, key), ())), None)):
                break
            field = question.field
        return question

    def _subject(self, premise: Premise, keys: KeyPath) -> Ref:
        """Return a link to the question that a clause is about, or failing that the path of its field."""
        question = self._question_at(premise.subject, keys) if keys or not premise.depth else None
        if not question:
            return Ref(premise.subject.path_to(keys, premise.depth), kind="code")
        return self._link(question, self._name(self._shown_as[question]))

    def _name(self, question: AskedField) -> str:
        return question.number or self._quoted(question).label

    def _quoted(self, question: AskedField) -> Ref:
        return self._link(question, f"“{shortened(self._wording(question), _LONGEST_NAME)}”")

    def _link(self, question: AskedField, label: str) -> Ref:
        """Return a link within the page, named with the path of the field. A group that is not shown has no link."""
        shown = self._shown_as.get(question)
        return Ref(label, f"{self.form.path}#{self._anchors[shown]}" if shown else "", "question", question.field.path)


def _wrappers(questions: Collection[AskedField]) -> set[AskedField]:
    """Return the groups at the top of the document that hold most of a form, and so tell a reader nothing."""
    held = Counter(owner for question in questions for owner in question.owners() if not owner.owner)
    return {group for group, count in held.items() if 2 * count > len(questions)}


def _context(question: AskedField) -> _Context:
    """Return all that a question depends on, from the top of the document down."""
    if not (owner := question.owner):
        return question.when
    return tuple(dict.fromkeys([*_context(owner), *[owner] * bool(question.field.owner_depth), *question.when]))


def _choices(field: DocumentField, rule: Rule) -> tuple[Sequence[Any], list[str]]:
    """Return the values to choose from, for a field or for its items, and the phrases of its rule that they replace."""
    lists = [(rule.values, [one_of(rule.values)]), ((True, False), [TYPE_WORDS["boolean"]])]
    for items in (node.items for node in field.nodes if node.items):
        lists += [(values, [f"each item is {one_of(values)}", TYPE_WORDS["array"]]) for values in value_lists(items)]
    offered = (pair for pair in lists if 0 < len(pair[0]) <= _MOST_CHOICES and pair[1][0] in rule.phrases)
    return next(offered, ((), []))
