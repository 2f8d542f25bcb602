"""Everything pinned here has been released or will be, and must keep working. Only add to it."""

import dataclasses
import inspect
import subprocess
import sys

import pytest

import odrgen
from odrgen.api.record_functions import RecordFinding
from odrgen.base.diagnostics import Location
from odrgen.ontology.data.verdicts import Fault, FileVerdict
from odrgen.ontology.explain.explanation import Decision, MeaningSource
from odrgen.ontology.model.subschemas import Unchecked
from odrgen.ontology.output.map_update import NameCount
from odrgen.rdf.diff.diff_result import Change, Subject
from odrgen.rdf.file_hashes import FileHash
from odrgen.rdf.fmt.batch import FormatOutcome

FUNCTIONS = {
    "canonical_turtle": "(graph, *, blank_nodes='label')",
    "check": "(*, project=None, only=(), include_proposed=False, since=None, update_baseline=False)",
    "check_byte_identity": "(*, project=None, reference=None)",
    "check_profile_contract": "(*, project=None, ontology_dir=None)",
    "check_three_graphs": "(*, project=None, ontology_dir=None)",
    "diff_files": "(old, new, *, base=None, lenient=False)",
    "emit": "(*, project=None, output=None, part=None, module=None, profile=None, include_proposed=False)",
    "format_files": "(*paths, project=None, check=False, diff=False, output_dir=None, blank_nodes=None, base=None,"
    " syntax=None, to=None, lenient=False, drop_comments=False)",
    "graph": "(name, *, project=None)",
    "hash_files": "(*paths, base=None, syntax=None, lenient=False)",
    "init": "(directory='.', *, schema=None, records=None, ontologies=(), schema_urls=None)",
    "lift": "(file, *, project=None, profile=None, base=None, plain=False, definition=None)",
    "load": "(project=None, *, include_proposed=False)",
    "lower": "(file, *, project=None, profile=None, root=None, syntax=None, definition=None)",
    "release": "(*, project=None, apply=False)",
    "read_records": "(root=None, *, project=None, exclude=())",
    "validate": "(*files, project=None, profile=None, shapes=(), definition=None)",
    "validate_exemplars": "(*paths, project=None, update=False, output=None)",
    "validate_records": "(root=None, *, project=None, exclude=(), update_baseline=False)",
}
PROJECT_METHODS = {
    "check": "(self, *, only=(), since=None, update_baseline=False)",
    "check_byte_identity": "(self, *, reference=None)",
    "check_profile_contract": "(self, *, ontology_dir=None)",
    "compile": "(self)",
    "diff": "(self, since, *, lenient=False)",
    "emit": "(self, *, output=None, part=None, module=None, profile=None)",
    "explain": "(self, term)",
    "graph": "(self, name, *, profile=None)",
    "graph_turtle": "(self, name, *, profile=None)",
    "lift": "(self, file, *, profile=None, base=None, plain=False, definition=None)",
    "lift_many": "(self, *paths, profile=None, base=None, plain=False, to='turtle', definition=None)",
    "lift_turtle": "(self, file, *, profile=None, base=None, plain=False, definition=None)",
    "lower": "(self, file, *, profile=None, root=None, syntax=None, definition=None)",
    "query": "(self, sparql, *, limit=None, source=None)",
    "release": "(self, *, apply=False)",
    "site": "(self, *, output=None)",
    "terms": "(self, *, apply=False)",
    "validate": "(self, *files, profile=None, report=None, definition=None)",
    "validate_exemplars": "(self, *paths, update=False, output=None)",
    "validate_value": "(self, value, *, profile=None, definition=None)",
}
RESULTS = {
    "CheckResult": "as_json baseline gates ok warnings",
    "DecisionRecord": "as_json consequences context date decision id links location metadata status status_text tags"
    " text title",
    "Diagnostic": "as_json code location message remedy severity subject",
    "DiffResult": "as_json as_markdown as_text breaking_count same subjects warnings",
    "EmitResult": "as_json directory removed unchanged warnings written",
    "Explanation": "as_json as_text candidates comments decided_by definitions deprecated earlier iri kind labels"
    " map_rows outside paths profiles properties reason replaced_by resolved_by retired_by retirement_reason shapes"
    " term winner written_in",
    "FormatResult": "as_json changed files ok",
    "GateResult": "as_json baselined findings mended name ok skipped status summary",
    "HashResult": "as_json files ok",
    "InitResult": "as_json created directory emitted kept",
    "LiftResult": "diagnostics file iri left_out_at line map_keys ok repeated_items text unfit_values unnamed_keys"
    " warnings",
    "LowerResult": "as_json diagnostics document ok text unplaced",
    "QueryResult": "as_csv as_json as_text boolean rows total_rows variables",
    "RecordValidationResult": "as_json baselined defects diagnostics mended ok record_count signals",
    "RecordsResult": "as_json diagnostics find records",
    "ReleaseResult": "as_json changes directory files findings ok previous size status version version_iri warnings",
    "TermsResult": "applied as_json counts existed file ok rows warnings",
    "ValidationResult": "as_json files ok unchecked",
}
# Programs meet these only inside results, so their names may change, but their fields may not.
PARTS = {
    Change: "action breaking message new old predicate",
    Decision: "iri location record section status title",
    Fault: "column focus line message pointer severity",
    FileHash: "diagnostics file sha256",
    FileVerdict: "diagnostics file line results",
    FormatOutcome: "changed diagnostics diff source target",
    Location: "column line path",
    MeaningSource: "datatype definitions location origin wins",
    NameCount: "new shared total",
    RecordFinding: "kind location message record remedy target",
    Subject: "breaking changes graph iri label name status",
    Unchecked: "file keyword pointer reason",
}


def signature(function):
    parameters = inspect.signature(function).parameters.values()
    return str(inspect.Signature([parameter.replace(annotation=parameter.empty) for parameter in parameters]))


def public(names):
    return sorted({name for name in names if not name.startswith("_")})


@pytest.mark.long
def test_the_public_names():
    assert sorted(odrgen.__all__) == sorted([*FUNCTIONS, *RESULTS, "OdrgenError", "Project"])
    assert [getattr(odrgen, name).__name__ for name in odrgen.__all__] == odrgen.__all__
    assert set(odrgen.__all__) <= set(dir(odrgen))


def test_the_signatures():
    assert {name: signature(getattr(odrgen, name)) for name in FUNCTIONS} == FUNCTIONS
    assert {name: signature(getattr(odrgen.Project, name)) for name in PROJECT_METHODS} == PROJECT_METHODS
    assert public(dir(odrgen.Project)) == sorted([*PROJECT_METHODS, "file", "profiles"])


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_is_frozen_and_has_these_attributes(name):
    result_type = getattr(odrgen, name)
    assert result_type.__dataclass_params__.frozen
    assert (
        public([*dir(result_type), *(field.name for field in dataclasses.fields(result_type))]) == RESULTS[name].split()
    )


@pytest.mark.parametrize("part", PARTS)
def test_a_part_of_a_result_has_these_fields(part):
    assert public(field.name for field in dataclasses.fields(part)) == PARTS[part].split()


@pytest.mark.long
@pytest.mark.parametrize(
    ("use", "unwanted"),
    [
        ("", "click pydantic pyoxigraph rdflib odrgen.api"),
        ("odrgen.read_records, odrgen.hash_files", "rdflib odrgen.ontology"),
        ("odrgen.load", "rdflib pyshacl odrgen.site"),
    ],
)
def test_a_name_imports_only_what_it_needs(use, unwanted):
    program = f"import sys, odrgen\n{use}\nprint(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True).stdout.split()
    assert "odrgen" in modules
    assert not set(unwanted.split()) & set(modules)
