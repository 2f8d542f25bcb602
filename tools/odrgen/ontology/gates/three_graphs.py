"""The gate on the files on disk: classes, shapes and annotations are apart, and derived files are their unions."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from odrgen.base.codes.output_codes import GateCode
from odrgen.base.diagnostics import Diagnostic, Location, Problems, counted, excerpt, failure, shown
from odrgen.base.files.read import read_bytes
from odrgen.ontology.gates.gate_result import GateResult
from odrgen.ontology.gates.separation import classes_in, misplaced, undeclared_targets
from odrgen.ontology.output.layout import DERIVED, Part, file_name, part_of
from odrgen.ontology.output.output_folder import has_notice, listed_in_checksums, output_files
from odrgen.rdf.graph import Graph, Triple, union
from odrgen.rdf.namespaces import VANN
from odrgen.rdf.parsing.parser import SIZE_LIMIT, as_text, read_rdf
from odrgen.rdf.parsing.positions import line_of
from odrgen.rdf.serialiser.equivalence import same_graph
from odrgen.rdf.terms import Term, is_blank, is_literal, literal_parts

NAME = "ci-three-graph"

_MISPLACED_REMEDY = "Run `odrgen emit`. If that does not mend it, move the statement to its own graph in the inputs."


@dataclass(frozen=True, slots=True)
class FileOnDisk:
    """A generated file, as it was read from an output folder."""

    path: Path
    part: Part
    graph: Graph
    prefixes: Mapping[str, str]

    def locate(self, triple: Triple) -> Location:
        text = as_text(read_bytes(self.path, limit=SIZE_LIMIT), self.path)
        term = triple[1] if is_blank(triple[0]) else triple[0]
        return Location(self.path, line_of(text, term, self.prefixes))


def check(folder: Path, prefix: str | None = None) -> GateResult:
    """Check the files in a folder. Without a `prefix`, it is inferred from their names."""
    files = read_output(folder, prefix)
    prefix = prefix or _prefix_of(list(files))
    findings = (*_misplaced(files), *_undeclared_targets(files), *_false_unions(files, prefix))
    checked = f"{counted(len(files), 'graph')} in {shown(folder)}"
    return GateResult(NAME, findings, f"{counted(len(findings), 'problem')} in {checked}" if findings else checked)


def read_output(folder: Path, prefix: str | None = None) -> dict[str, FileOnDisk]:
    """Read the generated files in a folder, by name. Raise if it holds no classes or shapes."""
    names = _output_names(folder)
    files = _read(folder, names, prefix or _prefix_of(names))
    if not any(file.part in (Part.classes, Part.shapes) for file in files.values()):
        remedy = "Run `odrgen emit`, or name the folder that it writes to."
        raise failure(GateCode.NO_OUTPUT, f"{shown(folder)} holds no class or shape files", Location(folder), remedy)
    return files


def namespace_in(files: dict[str, FileOnDisk]) -> str:
    """Return the namespace that the header states, or an empty string."""
    headers = (file.graph for file in files.values() if file.part is Part.foundation)
    stated = (value for header in headers for _, value in header.pairs(VANN.preferredNamespaceUri))
    return next((literal_parts(value).text for value in stated if is_literal(value)), "")


def _output_names(folder: Path) -> list[str]:
    """Return the output's files. Where SHA256SUMS lists them, the user's own files beside them are left out."""
    listed = listed_in_checksums(folder)
    return [name for name in output_files(folder) if not listed or name in listed or has_notice(folder / name)]


def _prefix_of(names: list[str]) -> str:
    endings = [file_name(part, "") for part in (Part.classes, Part.shapes)]
    stems = (name.removesuffix(end) for name in names for end in endings if name.endswith(end) and "/" not in name)
    return min(stems, key=len, default="")


def _read(folder: Path, names: list[str], prefix: str) -> dict[str, FileOnDisk]:
    files = {}
    problems = Problems()
    for name in names:
        if part := part_of(name, prefix, names):
            with problems.gathering():
                parsed = read_rdf(folder / name)
                files[name] = FileOnDisk(folder / name, part, parsed.graph, parsed.prefixes)
    problems.stop_on_errors()
    return files


def _misplaced(files: dict[str, FileOnDisk]) -> Iterator[Diagnostic]:
    for file in files.values():
        for rule, triples in misplaced(file.part, file.graph):
            message = f"{rule}:{excerpt(list(map(_spelt, triples)))}"
            yield Diagnostic(
                GateCode.MISPLACED, message, file.locate(triples[0]), _MISPLACED_REMEDY, subject=_subject(triples)
            )


def _undeclared_targets(files: dict[str, FileOnDisk]) -> Iterator[Diagnostic]:
    declared = classes_in(file.graph for file in files.values() if file.part is Part.classes)
    # Without a header there is no telling another vocabulary's class from a missing one.
    namespace = namespace_in(files)
    for file in files.values():
        if triples := undeclared_targets(file.part, file.graph, declared, namespace):
            message = f"no class file declares what is targeted here:{excerpt(list(map(_spelt, triples)))}"
            remedy = "Declare the class or correct the target, and run `odrgen emit`."
            yield Diagnostic(
                GateCode.UNDECLARED_TARGET, message, file.locate(triples[0]), remedy, subject=_subject(triples)
            )


def _false_unions(files: dict[str, FileOnDisk], prefix: str) -> Iterator[Diagnostic]:
    """Report each derived file that is not the union of the files that it stands for."""
    for name, parts in DERIVED.items():
        if derived := files.get(file_name(Part.derived, prefix, name)):
            expected = union(file.graph for file in files.values() if file.part in parts)
            if not same_graph(expected, derived.graph):
                detail = excerpt(_named_differences(expected, derived.graph)) or " its lists or blank nodes differ"
                message = f"this is not the union of the {' + '.join(parts)} files (- lacking, + extra):{detail}"
                yield Diagnostic(GateCode.NOT_THE_UNION, message, Location(derived.path), "Run `odrgen emit`.")


def _named_differences(expected: Graph, actual: Graph) -> list[str]:
    """Return the statements without blank nodes that only one of the graphs has, marked `-` or `+`."""
    wanted, present = (
        {triple for triple in graph if not is_blank(triple[0]) and not is_blank(triple[2])}
        for graph in (expected, actual)
    )
    changes = (("-", wanted - present), ("+", present - wanted))
    return [f"{sign} {_spelt(triple)}" for sign, triples in changes for triple in sorted(triples)]


def _subject(triples: Iterable[Triple]) -> str:
    """Return a line for each statement. A literal is left out, so that its text can be edited."""
    return "\n".join(_spelt(triple[:2] if is_literal(triple[2]) else triple) for triple in triples)


def _spelt(terms: Iterable[Term]) -> str:
    return " ".join("[]" if is_blank(term) else term for term in terms)
