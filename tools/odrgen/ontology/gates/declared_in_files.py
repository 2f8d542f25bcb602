"""Checks that no two files in an output folder declare the same term."""

from pathlib import Path

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Diagnostic, counted
from odrgen.ontology.gates.declared_once import NAME
from odrgen.ontology.gates.emitted import CLASS_TYPES, PROPERTY_TYPES, SHAPE_TYPES
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.gates.three_graphs import namespace_in, read_output
from odrgen.ontology.output.layout import Part
from odrgen.rdf.namespaces import RDF, SKOS
from odrgen.rdf.terms import Term

_REMEDY = "Declare it in one module only, and run `odrgen emit`."


def check(folder: Path) -> GateResult:
    """Report each own term or shape that a second file declares, if it is no union or profile."""
    files = read_output(folder)
    namespace = namespace_in(files)
    originals = {name: file for name, file in files.items() if file.part not in (Part.derived, Part.profile)}
    findings = []
    # A class may also be a concept or a shape, and these go in different files.
    for kinds in (CLASS_TYPES | PROPERTY_TYPES, {SKOS.Concept, SKOS.ConceptScheme}, SHAPE_TYPES):
        first: dict[Term, str] = {}
        for name, file in originals.items():
            for term, kind in dict(pair for pair in file.graph.pairs(RDF.type) if pair[1] in kinds).items():
                if term.startswith(f"<{namespace}") and first.setdefault(term, name) != name:
                    message = f"{name} declares {term}, and so does {first[term]}"
                    findings.append(
                        Diagnostic(CheckCode.REDECLARED, message, file.locate((term, RDF.type, kind)), _REMEDY)
                    )
    return concluded(NAME, findings, counted(len(originals), "graph"))
