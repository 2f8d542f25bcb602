"""`load`, and the `Project` whose methods are the operations on an ontology."""

from __future__ import annotations

import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from odrgen.api.path_arguments import StrPath, optional_path
from odrgen.base.baseline import Baseline
from odrgen.base.diagnostics import Diagnostic, Location, OdrgenError
from odrgen.base.files.write import recover
from odrgen.base.memory import deep_recursion
from odrgen.ontology.output.corpus import Corpus, compile_project, read_project_file
from odrgen.ontology.output.output_folder import EmitResult, graph_content, preview_folder, write_output
from odrgen.project.discovery import require_project
from odrgen.rdf.parsing.parser import parse_rdf
from odrgen.rdf.parsing.syntaxes import LIFTED_SYNTAXES, Syntax

if TYPE_CHECKING:
    import rdflib

    from odrgen.api.query_result import QueryResult
    from odrgen.ontology.data.judges import ProjectJudge
    from odrgen.ontology.data.lift_stream import LiftResult
    from odrgen.ontology.data.lower_files import LowerResult
    from odrgen.ontology.data.verdicts import ValidationResult
    from odrgen.ontology.explain.explainer import Explainer
    from odrgen.ontology.explain.explanation import Explanation
    from odrgen.ontology.gates.gate_result import CheckResult, GateResult
    from odrgen.ontology.output.map_update import TermsResult
    from odrgen.ontology.output.releases.release_step import ReleaseResult
    from odrgen.rdf.diff.diff_result import DiffResult
    from odrgen.rdf.sparql.store import Store


def load(project: StrPath | None = None, *, include_proposed: bool = False) -> Project:
    """Open the project with this file or folder; by default the nearest, looking upward from the working folder.

    With `include_proposed`, records that are only proposed count as accepted.
    """
    return Project(project, include_proposed=include_proposed)


class Project:
    """An ontology project. Get one from `load`.

    Each method compiles what it needs on first use and keeps it, so load the project again after changing its inputs.
    Threads may share a project: their calls take turns.
    """

    def __init__(self, project: StrPath | None = None, *, include_proposed: bool = False) -> None:
        self._include_proposed = include_proposed
        self._lock = threading.RLock()
        self._open(optional_path(project))

    def _open(self, project: Path | None) -> None:
        """Read the project file, and forget whatever has been compiled."""
        recover(require_project(project))
        self._project_file = read_project_file(project)
        recover(self._project_file.output_dir, self._project_file.releases_dir)
        self._corpora: dict[frozenset[str], Corpus] = {}
        self._views: dict[tuple[str | None, str | None], Corpus] = {}
        self._judges: dict[Corpus, ProjectJudge] = {}
        self._store: Store | None = None
        self._explainer: Explainer | None = None

    def __repr__(self) -> str:
        return f"<odrgen.Project {str(self.file)!r}>"

    @property
    def file(self) -> Path:
        """The project file."""
        return self._project_file.file

    @property
    def profiles(self) -> tuple[str, ...]:
        """The names of the profiles, sorted."""
        return tuple(sorted(self._project_file.profiles))

    def compile(self) -> tuple[Diagnostic, ...]:
        """Compile the whole project now, and return its warnings."""
        with self._whole() as corpus:
            return corpus.warnings

    def terms(self, *, apply: bool = False) -> TermsResult:
        """Propose a row of the term map for each path that has none. With `apply`, add the rows.

        It reads the inputs as they are now, without proposed records. After `apply`, the project uses the new names.
        """
        from odrgen.ontology.output.map_update import apply_terms, preview_terms

        with self._lock, deep_recursion():
            if not apply:
                return preview_terms(self.file)
            result = apply_terms(self.file)
            self._open(self.file)
            return result

    def emit(
        self,
        *,
        output: StrPath | None = None,
        part: str | None = None,
        module: str | None = None,
        profile: str | None = None,
    ) -> EmitResult:
        """Write the ontology: all of it, or only the files of one `part` (such as `"shapes"`), `module` or `profile`.

        A project that includes proposed records writes beside the committed output, never into it.
        """
        with self._whole() as corpus:
            folder = optional_path(output)
            if self._include_proposed:
                folder = preview_folder(corpus, folder)
            return write_output(corpus, folder, part=part, module=module, profile=profile)

    def site(self, *, output: StrPath | None = None) -> EmitResult:
        """Write the static site, by default to `site/` beside the project file."""
        from odrgen.site.site_folder import write_site

        with self._whole() as corpus:
            return write_site(corpus, optional_path(output), is_preview=self._include_proposed)

    def release(self, *, apply: bool = False) -> ReleaseResult:
        """Work out the release of the project's version, and its changes. With `apply`, freeze it.

        A version that does not fit the changes is no error: the result is not `ok`, and nothing is written.
        """
        from odrgen.ontology.output.releases.release_step import release_version

        with self._whole() as corpus:
            return release_version(corpus, apply=apply, is_preview=self._include_proposed)

    def graph(self, name: str, *, profile: str | None = None) -> rdflib.Graph:
        """Return one generated graph. `name` is its file's name, or a short form such as `"shapes"` or `"ui"`.

        `profile` goes with the name `"validation"`, and gives that profile's validation graph.
        """
        from odrgen.rdf.rdflib_bridge import to_rdflib

        with self._whole() as corpus:
            # Read back from the text, so that blank nodes are as the project's setting writes them.
            parsed = parse_rdf(graph_content(corpus, name, profile), self.file)
            return to_rdflib(parsed.graph, parsed.prefixes)

    def graph_turtle(self, name: str, *, profile: str | None = None) -> str:
        """Return what `graph` does, as the text that `emit` writes."""
        with self._whole() as corpus:
            return graph_content(corpus, name, profile).decode()

    def check(
        self, *, only: str | Iterable[str] = (), since: str | None = None, update_baseline: bool = False
    ) -> CheckResult:
        """Run every gate, or those that `only` names. `since` is the git revision whose decisions are guarded.

        With `update_baseline`, the findings are recorded in the baseline, so that only new ones fail from then on.
        """
        from odrgen.ontology.gates.gate_table import run_gates

        names = [only] if isinstance(only, str) else list(only)
        with self._whole() as corpus:
            return run_gates(
                corpus, names, preview=self._include_proposed, since=since, update_baseline=update_baseline
            )

    def check_byte_identity(self, *, reference: StrPath | None = None) -> GateResult:
        """Compare what the inputs give with the output folder, or with `reference`."""
        from odrgen.ontology.gates import byte_identity

        with self._whole() as corpus:
            return byte_identity.check(corpus, optional_path(reference))

    def check_profile_contract(self, *, ontology_dir: StrPath | None = None) -> GateResult:
        """Check that each profile keeps the base's schemes, severities and identity keys, and binds its questions.

        With `ontology_dir`, the profiles' files in that folder are judged.
        """
        from odrgen.ontology.gates import profile_contract
        from odrgen.ontology.gates.emitted import EmittedGraphs
        from odrgen.ontology.gates.gate_result import excused

        with self._whole() as corpus:
            result = profile_contract.check(EmittedGraphs(corpus), optional_path(ontology_dir))
            return excused(
                result, Baseline(self._project_file.root), is_whole=not (ontology_dir or self._include_proposed)
            )

    def validate_exemplars(self, *paths: StrPath, update: bool = False, output: StrPath | None = None) -> GateResult:
        """Compare exemplars (files or folders; by default the project's) with their reports, or write the reports.

        `update` writes each report beside its exemplar, or under `output`.
        """
        from odrgen.ontology.gates import exemplars
        from odrgen.ontology.gates.gate_result import excused

        if output is not None and not update:
            raise ValueError("output goes only with update")
        with self._whole() as corpus:
            baseline = Baseline(self._project_file.root)  # A damaged one stops the run before it writes.
            result = exemplars.check(
                corpus, [Path(path) for path in paths], update=update, output=optional_path(output)
            )
            return excused(result, baseline, is_whole=not (paths or update or self._include_proposed))

    def diff(self, since: str, *, lenient: bool = False) -> DiffResult:
        """Compare the output committed at the git revision `since` with what the inputs give now."""
        from odrgen.ontology.output.revisions import compare_since

        with self._whole() as corpus:
            return compare_since(corpus, since, lenient=lenient)

    def validate(
        self, *files: StrPath, profile: str | None = None, report: StrPath | None = None, definition: str | None = None
    ) -> ValidationResult:
        """Validate JSON, YAML or RDF documents against the shapes, and write the SHACL report to `report`, if given.

        A folder or a JSON Lines file stands for its documents. One that cannot be read does not stop the others: its
        verdict holds the diagnostics. `definition` names the definition that each document is, if not the root.
        """
        from odrgen.ontology.data.validation import ValidationRun

        with self._judge(profile, definition) as judge:
            return ValidationRun(judge, [Path(file) for file in files], optional_path(report)).result()

    def validate_value(
        self, value: object, *, profile: str | None = None, definition: str | None = None
    ) -> ValidationResult:
        """Validate a Python value as a JSON document. Raises OdrgenError if JSON cannot hold it."""
        from odrgen.ontology.data.validation import validate_value

        with self._judge(profile, definition) as judge:
            return validate_value(judge, value)

    def lift(
        self,
        file: StrPath,
        *,
        profile: str | None = None,
        base: str | None = None,
        plain: bool = False,
        definition: str | None = None,
    ) -> rdflib.Graph:
        """Return a JSON or YAML document as RDF in the ontology's terms. `base` is the IRI of its root.

        With `plain`, it has no other terms, and so leaves out what only JSON can say. A `UserWarning` counts that.
        """
        from odrgen.ontology.data.lift_files import lifted_graph
        from odrgen.rdf.rdflib_bridge import to_rdflib

        with self._for_documents(profile, definition) as corpus:
            return to_rdflib(lifted_graph(corpus, Path(file), profile, base, plain), corpus.prefixes)

    def lift_turtle(
        self,
        file: StrPath,
        *,
        profile: str | None = None,
        base: str | None = None,
        plain: bool = False,
        definition: str | None = None,
    ) -> str:
        """Return what `lift` does, as canonical Turtle in the project's style."""
        from odrgen.ontology.data.lift_files import lifted_graph

        with self._for_documents(profile, definition) as corpus:
            return corpus.turtle(lifted_graph(corpus, Path(file), profile, base, plain)).decode()

    def lift_many(
        self,
        *paths: StrPath,
        profile: str | None = None,
        base: str | None = None,
        plain: bool = False,
        to: str = "turtle",
        definition: str | None = None,
    ) -> Iterator[LiftResult]:
        """Yield each document of some files, folders and JSON Lines as `"turtle"`, `"ntriples"` or `"nquads"`.

        Each is read when it is asked for. One that cannot be read does not stop the others: its result says why.
        """
        from odrgen.ontology.data.lift_stream import lift_documents

        if to not in LIFTED_SYNTAXES:
            raise ValueError(f"to must be one of {', '.join(LIFTED_SYNTAXES)}, not {to!r}")
        with self._for_documents(profile, definition) as corpus:
            return self._in_turns(lift_documents(corpus, [Path(p) for p in paths], profile, base, plain, Syntax(to)))

    def _in_turns(self, results: Iterator[LiftResult]) -> Iterator[LiftResult]:
        """Yield the results, and leave the project to other threads while the caller has one."""
        while True:
            with self._lock, deep_recursion():
                result = next(results, None)
            if result is None:
                return
            yield result

    def lower(
        self,
        file: StrPath,
        *,
        profile: str | None = None,
        root: str | None = None,
        syntax: str | None = None,
        definition: str | None = None,
    ) -> LowerResult:
        """Return the JSON document that an RDF file describes. `root` is its IRI, where the file holds several."""
        from odrgen.ontology.data.lower_files import lower_file

        with self._for_documents(profile, definition) as corpus:
            return lower_file(corpus, Path(file), profile, root, None if syntax is None else Syntax(syntax))

    def query(self, sparql: str, *, limit: int | None = None, source: StrPath | None = None) -> QueryResult:
        """Run a SPARQL query over the whole output, with the project's prefixes declared.

        `limit` is the most rows to return. `source` is the file that the text came from, for diagnostics to name.
        """
        from odrgen.api.query_result import QueryResult
        from odrgen.ontology.explain.query import output_store

        if limit is not None and limit < 0:
            raise ValueError(f"limit must not be negative, as {limit} is")
        with self._whole() as corpus:
            self._store = self._store or output_store(corpus)
            prefixes = corpus.ontology.readable_prefixes
            answer = self._store.ask(sparql, prefixes, None if source is None else Location(Path(source)))
        return QueryResult(answer, limit)

    def explain(self, term: str) -> Explanation:
        """Return who decided a term, where its meaning comes from, and what uses it.

        `term` is a local name, a prefixed name, an IRI or a schema path. Sources that conflict do not stop the answer.
        """
        from odrgen.ontology.explain.explainer import Explainer

        with self._lock, deep_recursion():
            self._explainer = self._explainer or Explainer(self._despite_conflicts())
            return self._explainer.explain(self._explainer.find(term))

    @contextmanager
    def _whole(self) -> Iterator[Corpus]:
        """Give this thread the project compiled with all its profiles."""
        with self._lock, deep_recursion():
            yield self._compiled(self.profiles)

    @contextmanager
    def _for_documents(self, profile: str | None, definition: str | None) -> Iterator[Corpus]:
        """Give this thread the project compiled with one profile or none: other overlays are not even read."""
        with self._lock, deep_recursion():
            if (profile, definition) not in self._views:
                corpus = self._compiled(name for name in self.profiles if name == profile)
                self._views[profile, definition] = corpus.reading_as(definition)
            yield self._views[profile, definition]

    @contextmanager
    def _judge(self, profile: str | None, definition: str | None) -> Iterator[ProjectJudge]:
        """Give this thread the judge of a profile, or of the base, whose shapes are set up only once."""
        from odrgen.ontology.data.judges import ProjectJudge

        with self._for_documents(profile, definition) as corpus:
            if corpus not in self._judges:
                self._judges[corpus] = ProjectJudge(corpus, profile)
            yield self._judges[corpus]

    def _compiled(self, profiles: Iterable[str]) -> Corpus:
        names = frozenset(profiles)
        if names not in self._corpora:
            self._corpora[names] = compile_project(
                self._project_file, include_proposed=self._include_proposed, profiles=names
            )
        return self._corpora[names]

    def _despite_conflicts(self) -> Corpus:
        try:
            return self._compiled(self.profiles)
        except OdrgenError:
            return compile_project(self._project_file, include_proposed=self._include_proposed, conflicts="warning")
