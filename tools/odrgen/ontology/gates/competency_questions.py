"""Checks that each competency question, asked of its exemplars, gets the answer that its record expects."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from odrgen.base.codes.output_codes import InquiryCode
from odrgen.base.diagnostics import Diagnostic, Location, Problems, counted, did_you_mean, excerpt, failure
from odrgen.base.memory import Memo
from odrgen.ontology.explain.query import as_written
from odrgen.ontology.gates.exemplars import EXEMPLAR_BASE, find_exemplars
from odrgen.ontology.gates.expected_rows import differences
from odrgen.ontology.gates.gate_result import GateResult
from odrgen.ontology.model.ontology import CompetencyQuestion
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import Part
from odrgen.rdf.graph import Graph
from odrgen.rdf.parsing.parser import Parsed, read_rdf
from odrgen.rdf.sparql.answers import Answer
from odrgen.rdf.sparql.store import Store

NAME = "competency-questions"


def check(corpus: Corpus) -> GateResult:
    questions = corpus.ontology.questions
    examiner, problems, answered = _Examiner(corpus), Problems(), 0
    for question in questions:
        with problems.gathering():
            findings = examiner.examine(question)
            problems.add(*findings)
            answered += not findings
    return GateResult(NAME, tuple(problems), f"{answered} of {counted(len(questions), 'question')} as expected")


class _Examiner:
    """Runs the questions. Each exemplar is read once, and each set of exemplars is loaded into a store once."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._data = Memo[Path, Parsed](lambda path: read_rdf(path, self._exemplars[path], base=EXEMPLAR_BASE))
        self._stores = Memo[tuple[Path, ...], Store](
            lambda paths: Store([*self._ontology, *(self._data[path].graph for path in paths)])
        )

    @cached_property
    def _exemplars(self) -> dict[Path, Location | None]:
        return find_exemplars(self._corpus, ()) if self._corpus.project.exemplars else {}

    @cached_property
    def _ontology(self) -> list[Graph]:
        return as_written(self._corpus, (Part.classes, Part.vocabularies))

    def examine(self, question: CompetencyQuestion) -> list[Diagnostic]:
        paths = _chosen(question, self._exemplars)
        exemplar_prefixes = {pair for path in paths for pair in self._data[path].prefixes.items()}
        uses = Counter(name for name, _ in exemplar_prefixes)
        unambiguous = {name: iri for name, iri in sorted(exemplar_prefixes) if uses[name] == 1}
        prefixes = {**self._corpus.ontology.readable_prefixes, **unambiguous, **self._corpus.prefixes}
        answer = self._stores[paths].ask(question.sparql, prefixes, question.locate(["sparql"]), ("SELECT", "ASK"))
        lines = list(_differences(question, answer, exemplar_prefixes | set(prefixes.items())))
        if not lines:
            return []
        message = (
            f"{question.declared.name} ({question.text}) has another answer than {question.declared.record.id} expects:"
        )
        remedy = "Correct the ontology or the exemplars; or `expect`, if the answer found is right."
        return [
            Diagnostic(
                InquiryCode.OTHER_ANSWER,
                message + "".join(lines),
                question.declared.location,
                remedy,
                subject=question.declared.name,
            )
        ]


def _chosen(question: CompetencyQuestion, exemplars: Collection[Path]) -> tuple[Path, ...]:
    """Return the exemplars that a question names, or all of them if it names none."""
    problems, chosen = Problems(), set[Path]()
    for index, name in enumerate(question.exemplars):
        ending = "/" + name.replace("\\", "/").removeprefix("./")
        fitting = [p for p in exemplars if any(f"/{n.as_posix()}".endswith(ending) for n in (p, p.with_suffix("")))]
        fitting = [path for path in fitting if len(path.parts) == min(len(other.parts) for other in fitting)]
        chosen.update(fitting)
        if len(fitting) != 1:
            message = f"{'several exemplars are' if fitting else 'no exemplar is'} called {name!r}"
            hint = did_you_mean(name, (path.stem for path in exemplars))
            remedy = f"{hint}Name a file in the folder that `exemplars` under [inputs] gives."
            location = question.locate(["exemplars", index])
            problems.error(InquiryCode.UNKNOWN_EXEMPLAR, message, location, "Add its folder." if fitting else remedy)
    problems.stop_on_errors()
    return tuple(path for path in exemplars if path in chosen or not chosen)


def _differences(question: CompetencyQuestion, answer: Answer, prefixes: Collection[tuple[str, str]]) -> Iterator[str]:
    expected = question.expected
    _refuse_misfit(expected, answer, question.locate(["expect"]))
    if not isinstance(expected, bool):
        for label, rows in zip(("missing", "surplus"), differences(expected, answer, prefixes), strict=True):
            if rows:
                yield excerpt([f"{label}: {row}" for row in rows])
    elif expected != answer.truth:
        yield f" {answer.as_table()}"


def _refuse_misfit(expected: bool | Sequence[Sequence[object]], answer: Answer, location: Location) -> None:
    """Raise an error if the expected answer has the wrong type or number of columns for the query."""
    if isinstance(expected, bool) != (answer.truth is not None):
        message = "an ASK query expects true or false, and a SELECT query a list of rows"
        raise failure(InquiryCode.MISFIT, message, location, "Change `expect`, or the form of the query.")
    if not isinstance(expected, bool) and any(len(row) != len(answer.variables) for row in expected):
        names = " ".join(f"?{name}" for name in answer.variables)
        message = f"each expected row needs {counted(len(answer.variables), 'value')}, for {names}"
        raise failure(InquiryCode.MISFIT, message, location, 'Write rows as [["a", 1], ["b", 2]], and "" for no value.')
