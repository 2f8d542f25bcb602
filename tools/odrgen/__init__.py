"""Compile decision records, a glossary and JSON Schema into canonical OWL, SKOS and SHACL.

The names in `__all__` are the API; the modules are internal. Start with `load`. Bad input raises `OdrgenError`.
Each name's module is imported when the name is first used, so importing the package is quick.
"""

import importlib
from typing import TYPE_CHECKING

from odrgen.base.diagnostics import Diagnostic, OdrgenError

if TYPE_CHECKING:
    from odrgen.api.compiled_project import Project, load
    from odrgen.api.project_functions import (
        check,
        check_byte_identity,
        check_profile_contract,
        check_three_graphs,
        emit,
        graph,
        init,
        lift,
        lower,
        release,
        validate,
        validate_exemplars,
    )
    from odrgen.api.query_result import QueryResult
    from odrgen.api.rdf_functions import (
        FormatResult,
        HashResult,
        canonical_turtle,
        diff_files,
        format_files,
        hash_files,
    )
    from odrgen.api.record_functions import (
        DecisionRecord,
        RecordsResult,
        RecordValidationResult,
        read_records,
        validate_records,
    )
    from odrgen.ontology.data.lift_stream import LiftResult
    from odrgen.ontology.data.lower_files import LowerResult
    from odrgen.ontology.data.verdicts import ValidationResult
    from odrgen.ontology.explain.explanation import Explanation
    from odrgen.ontology.gates.gate_result import CheckResult, GateResult
    from odrgen.ontology.output.init import InitResult
    from odrgen.ontology.output.map_update import TermsResult
    from odrgen.ontology.output.output_folder import EmitResult
    from odrgen.ontology.output.releases.release_step import ReleaseResult
    from odrgen.rdf.diff.diff_result import DiffResult

__all__ = [
    "CheckResult",
    "DecisionRecord",
    "Diagnostic",
    "DiffResult",
    "EmitResult",
    "Explanation",
    "FormatResult",
    "GateResult",
    "HashResult",
    "InitResult",
    "LiftResult",
    "LowerResult",
    "OdrgenError",
    "Project",
    "QueryResult",
    "RecordValidationResult",
    "RecordsResult",
    "ReleaseResult",
    "TermsResult",
    "ValidationResult",
    "canonical_turtle",
    "check",
    "check_byte_identity",
    "check_profile_contract",
    "check_three_graphs",
    "diff_files",
    "emit",
    "format_files",
    "graph",
    "hash_files",
    "init",
    "lift",
    "load",
    "lower",
    "read_records",
    "release",
    "validate",
    "validate_exemplars",
    "validate_records",
]

_NAMES_BY_MODULE = {
    "api.compiled_project": ("Project", "load"),
    "api.project_functions": (
        "check",
        "check_byte_identity",
        "check_profile_contract",
        "check_three_graphs",
        "emit",
        "graph",
        "init",
        "lift",
        "lower",
        "release",
        "validate",
        "validate_exemplars",
    ),
    "api.query_result": ("QueryResult",),
    "api.rdf_functions": ("FormatResult", "HashResult", "canonical_turtle", "diff_files", "format_files", "hash_files"),
    "api.record_functions": (
        "DecisionRecord",
        "RecordsResult",
        "RecordValidationResult",
        "read_records",
        "validate_records",
    ),
    "ontology.data.lift_stream": ("LiftResult",),
    "ontology.data.lower_files": ("LowerResult",),
    "ontology.data.verdicts": ("ValidationResult",),
    "ontology.explain.explanation": ("Explanation",),
    "ontology.gates.gate_result": ("CheckResult", "GateResult"),
    "ontology.output.init": ("InitResult",),
    "ontology.output.map_update": ("TermsResult",),
    "ontology.output.output_folder": ("EmitResult",),
    "ontology.output.releases.release_step": ("ReleaseResult",),
    "rdf.diff.diff_result": ("DiffResult",),
}

if not TYPE_CHECKING:  # Type checkers would take any misspelt name for valid.

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names:
                return getattr(importlib.import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
