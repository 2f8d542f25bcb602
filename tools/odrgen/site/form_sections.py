"""Puts a form's questions in the form's order, in titled sections.

A schema groups fields by subject, and a form by number, and the two need not agree. So a question leaves a group whose
number its own does not extend. A follow-up stays under the question that it follows, whatever its number.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from odrgen.site.form_questions import AskedField
from odrgen.site.question_numbers import extends, levels, section_of

_MOST_TITLES, _MOST_NESTED = 3, 500


class FormSection(NamedTuple):
    """The questions under one heading."""

    number: str
    titles: list[AskedField]
    """The groups, or the one question, whose wording heads it."""
    questions: list[AskedField]
    elsewhere: Sequence[tuple[AskedField, AskedField]] = ()
    """Each follow-up that has a number of this section and stands in another, with the question that it follows."""


def form_sections(questions: list[AskedField]) -> tuple[list[FormSection], list[AskedField]]:
    """Return a form's sections, and the fields that it has outside them. A form with no numbers follows its schema."""
    asked = [question for question in _all(questions) if question.references or question.number]
    if 2 * sum(bool(question.number) for question in asked) > len(asked):
        sections, others = _NumberedForm(questions).sections()
    else:
        for question in asked:
            question.number = ""
        sections, others = list(_by_groups(questions)), []
    return [section._replace(questions=list(_opened(section.questions))) for section in sections], list(_opened(others))


def _opened(questions: list[AskedField]) -> Iterator[AskedField]:
    """Yield questions, with those of a very large one after it and not under it, since a page ends only between two."""
    for question in questions:
        inner: list[AskedField] = []
        if sum(1 for _ in question.walk()) > _MOST_NESTED:
            inner, question.inner = question.inner, []
        yield question
        yield from _opened(inner)


def _all(questions: Iterable[AskedField]) -> Iterator[AskedField]:
    return (inner for question in questions for inner in question.walk())


def _by_groups(questions: list[AskedField]) -> Iterator[FormSection]:
    """Yield a section for each group, after opening any that holds most of the form. Loose fields share one."""
    half = sum(1 for _ in _all(questions)) / 2
    pending, loose = questions[::-1], list[AskedField]()
    while pending:
        question = pending.pop()
        if question.inner and not question.answer:
            if sum(1 for _ in question.walk()) <= half or not any(inner.inner for inner in question.inner):
                yield from [FormSection("", [], loose)] if loose else ()
                yield FormSection("", [question], [question])
                loose = []
                continue
            pending += reversed(question.inner)
            question.inner = []
            if not (question.is_changed or question.references):
                continue
        loose.append(question)
    yield from [FormSection("", [], loose)] if loose else ()


class _NumberedForm:
    def __init__(self, questions: list[AskedField]) -> None:
        self._questions = questions
        numbered = [question for question in _all(questions) if question.number]
        numbers = {question.number for question in numbered}
        self._section = {number: section_of(number, numbers) for number in numbers}
        self._headed = {self._section[question.number] for question in numbered if self._is_head(question)}
        self._shares: dict[AskedField, Counter[str]] = defaultdict(Counter)
        """For each object, how many of the questions within it belong to each section."""
        for question in numbered:
            for owner in question.owners():
                self._shares[owner][self._section[question.number]] += 1
        self._freed: dict[AskedField, list[AskedField]] = {}
        """The questions that have left each group."""
        self._tops: list[AskedField] = []
        self._emptied: list[AskedField] = []

    def sections(self) -> tuple[list[FormSection], list[AskedField]]:
        others = self._without_tops(self._loosened(self._questions), None, None)
        members: dict[str, list[AskedField]] = defaultdict(list)
        for question in self._tops:
            members[self._section[self._position(question)]].append(question)
        elsewhere: dict[str, dict[tuple[str, AskedField], AskedField]] = defaultdict(dict)
        for number, questions in members.items():
            questions[:] = _in_order(questions, lambda q: (levels(self._position(q)), q not in self._freed))
            for leader in _all(questions):
                for inner in leader.inner:
                    home = self._section.get(inner.number, number)
                    if home not in (number, self._section.get(leader.number)):
                        elsewhere[home].setdefault((inner.number, leader), inner)
        sections = []
        for number in sorted(members, key=lambda number: (levels(number), number)):
            pointers = [(inner, leader) for (_, leader), inner in elsewhere[number].items()]
            sections.append(FormSection(number, self._titles(number, members[number]), members[number], pointers))
        return sections, [*others, *self._emptied]

    def _is_head(self, question: AskedField) -> bool:
        """Return whether a question has the number of a whole section."""
        return bool(question.number) and levels(question.number) == levels(self._section[question.number])

    def _loosened(self, questions: list[AskedField]) -> list[AskedField]:
        """Return some questions, each followed by those that leave it."""
        loosened = []
        for question in questions:
            question.inner = self._loosened(question.inner)
            if leaving := [inner for inner in question.inner if self._leaves(inner, question)]:
                question.inner = [inner for inner in question.inner if not self._leaves(inner, question)]
                self._freed[question] = leaving
            loosened += [question, *leaving]
        return loosened

    def _leaves(self, inner: AskedField, group: AskedField) -> bool:
        if not (group.is_group and group.number and inner.number) or {*inner.when} != {*group.when}:
            return False
        if self._is_head(group) or self._section[inner.number] in self._headed - {self._section[group.number]}:
            return True
        # A definition's numbers are the same wherever it is used, so only the group tells its uses apart.
        if any(node.has_refs for node in group.field.nodes):
            return False
        # Within a follow-up, what belongs together counts for more than the order.
        head = next(filter(self._is_head, group.owners()), None)
        return {*group.when} == {*(head.when if head else ())} and not extends(inner.number, group.number)

    def _without_tops(
        self, questions: list[AskedField], section: str | None, above: AskedField | None
    ) -> list[AskedField]:
        """Return the questions that stay under another, and note those that stand in a section by themselves."""
        staying = []
        for question in questions:
            own, had_inner = self._section.get(question.number, section), bool(question.inner)
            is_follow_up = above and above.number and question.owner in (above, above.owner)
            opens_section = self._is_head(question) and self._shares[question][own or ""] > 1
            if is_top := own != section and (opens_section or not is_follow_up):
                self._tops.append(question)
            question.inner = _follow_ups_in_order(self._without_tops(question.inner, own, question))
            if is_top:
                continue
            if question.references or question.inner or question.decides or not had_inner:
                staying.append(question)
            elif question.is_changed:
                (self._emptied if section else staying).append(question)
        return staying

    def _position(self, question: AskedField) -> str:
        """Return the number by which a question is placed. A group that all have left goes before the first of them."""
        if question.inner or question not in self._freed:
            return question.number
        shares, section = self._shares[question], self._section[question.number]
        if not shares[section]:
            section = next((other for other in shares if self._lies_in(question, other)), section)
        numbers = (self._position(freed) for freed in self._freed[question])
        return min((n for n in numbers if self._section[n] == section), key=levels, default=question.number)

    def _lies_in(self, group: AskedField, section: str) -> bool:
        return 2 * self._shares[group][section] > self._shares[group].total()

    def _titles(self, number: str, questions: list[AskedField]) -> list[AskedField]:
        """Return what heads a section: the groups that have its number, and any others that hold much of it."""
        sizes = Counter[AskedField]()
        for question in questions:
            if question.inner or question not in self._freed:
                sizes[self._heading(question, number)] += sum(1 for _ in question.walk())
        if not sizes:
            return questions[:1]
        heads = [group for group in sizes if self._is_head(group) and self._section[group.number] == number]
        if all(2 * sizes[group] < sizes.total() for group in heads):
            large = (group for group, size in sizes.most_common() if 5 * size >= sizes.total() and group.is_group)
            heads = list(dict.fromkeys([*heads, *large])) or [max(sizes, key=sizes.__getitem__)]
        return [group for group in sizes if group in heads[:_MOST_TITLES]]

    def _heading(self, question: AskedField, section: str) -> AskedField:
        """Return the group of a question that best names its section, or else the question itself."""
        groups = [group for group in (question, *question.owners()) if group is not question or group.is_group]
        heads = [
            group for group in (question, *groups) if self._is_head(group) and self._section[group.number] == section
        ]
        within = [group for group in groups if self._lies_in(group, section)]
        outermost = [group for group in heads if group in within or not self._shares[group]][-1:]
        largest = sorted(within, key=lambda group: -self._shares[group][section])[:1]
        nearest = [group for group in groups if group.title][:1]
        return (outermost or largest or heads[-1:] or nearest or [question])[0]


def _follow_ups_in_order(questions: list[AskedField]) -> list[AskedField]:
    """Return nested questions by number, keeping together those that the same answers bring in."""
    ordered, first = _in_order(questions, lambda question: levels(question.number)), dict[Any, int]()
    for position, question in enumerate(ordered):
        first.setdefault(frozenset(question.when), position)
    return sorted(ordered, key=lambda question: first[frozenset(question.when)])


def _in_order(questions: list[AskedField], key: Callable[[AskedField], Any]) -> list[AskedField]:
    """Return questions by number. One with none stays after its neighbour, and `2a` goes under a plain field `2`."""
    runs: list[list[AskedField]] = []
    for question in questions:
        if question.number or not runs:
            runs.append([])
        runs[-1].append(question)
    ordered: list[AskedField] = []
    for question in (question for run in sorted(runs, key=lambda run: key(run[0])) for question in run):
        siblings = ordered
        while siblings and _follows_by_number(question, siblings[-1]):
            siblings = siblings[-1].inner
        siblings.append(question)
    return ordered


def _follows_by_number(question: AskedField, other: AskedField) -> bool:
    if not (question.number and other.number) or other.field.children or not {*other.when} <= {*question.when}:
        return False
    is_longer = levels(question.number) != levels(other.number)
    return is_longer and question.owner is other.owner and extends(question.number, other.number)
