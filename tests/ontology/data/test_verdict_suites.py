"""`odrgen validate` gives JSON Schema's verdict on the public suites. CONTRIBUTING.md describes their format."""

import copy
import functools
import json
import operator

import pytest

from data_folder import DATA
from support import ONTOLOGY, run, write_tree

COLLECTIONS = ("draft7", "schemastore", "pdtf")
PROFILE = "overlaid"

# The odrgen commands to run in a suite's project before its documents are judged. None may change a verdict.
PREPARATIONS = {"as-written": [], "term-map": [("terms", "--apply")]}
# PDTF's suites are slow and share one schema, so only its base and one form are run with every preparation.
PREPARED_PDTF = ("pdtf/base.json", "pdtf/ta6.json")


def suite_names():
    """Yield each suite's path under `verdicts`. An absent collection yields a pattern, to be skipped or to fail."""
    for collection in COLLECTIONS:
        names = sorted(path.name for path in (DATA / "verdicts" / collection).glob("*.json"))
        yield from (f"{collection}/{name}" for name in names or ["*.json"])


def trials():
    """Yield each suite with each preparation that it is run with."""
    for name in suite_names():
        is_prepared = name in PREPARED_PDTF or not name.startswith("pdtf/")
        yield from ((name, preparation) for preparation, steps in PREPARATIONS.items() if is_prepared or not steps)


def project_file(suite, suite_folder):
    """Return the text of a project with the suite's schema, and with one profile if it has overlays."""
    schema, *overlays = (str((suite_folder / name).resolve()) for name in [suite["schema"], *suite.get("overlays", [])])
    profile = f"[profiles.{PROFILE}]\noverlays = {json.dumps(overlays, ensure_ascii=False)}\n" if overlays else ""
    return f"{ONTOLOGY}[inputs]\nschema = {json.dumps(schema, ensure_ascii=False)}\n{profile}"


def case_document(suite, case):
    """Return the document that a case judges: one of the suite's, with the case's edit if it has one."""
    document = copy.deepcopy(suite["documents"][case["document"]])
    if edit := case.get("edit"):
        *steps, key = edit["path"]
        container = functools.reduce(operator.getitem, steps, document)
        if "value" in edit:
            container[key] = edit["value"]
        else:
            del container[key]
    return document


@pytest.mark.long
@pytest.mark.parametrize(("name", "preparation"), list(trials()))
def test_every_verdict_is_that_of_json_schema(real_data, tmp_path, name, preparation):
    path = real_data / "verdicts" / name
    suite = json.loads(path.read_bytes())
    write_tree(tmp_path, {"odrgen.toml": project_file(suite, path.parent)})
    for command in PREPARATIONS[preparation]:
        prepared = run(*command, cwd=tmp_path)
        assert prepared.status == 0, prepared.stderr

    cases = {f"case-{index}.json": case for index, case in enumerate(suite["cases"])}
    write_tree(tmp_path, {file: json.dumps(case_document(suite, case)) for file, case in cases.items()})
    options = ["--profile", PROFILE] if suite.get("overlays") else []
    outcome = run("validate", "--json", *options, *cases, cwd=tmp_path)

    assert outcome.status in (0, 1), outcome.stderr
    verdicts = {report["file"]: report["conforms"] for report in outcome.json["files"]}
    assert verdicts == {file: case["valid"] for file, case in cases.items()}
