import hashlib
import json
import os
import shutil

import pytest

import odrgen
from odrgen.project.semantic_versions import semantic_version
from odrgen.rdf.datasets import read_dataset, same_dataset
from projects import NAMESPACE, TEXT, Emitted, adopting, obj, record
from released_projects import at_version, released
from support import run, snapshot, write_tree

LOAN = '[class.Loan]\ndefinition = "A loan."\n[property.due]\ndefinition = "The last day."\ndomain = "Loan"\n'


def codes(outcome):
    return [finding["code"] for finding in outcome.json["findings"]]


def gate(folder):
    [result] = odrgen.check(project=folder, only="releases").gates
    return [(str(finding.code), finding.location.path.name) for finding in result.findings]


@pytest.fixture(scope="module")
def two_releases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    released(folder, "1.0.0", "colour", "fax", records=[record(LOAN + 'range = "date"', title="Loans", module="desk")])
    records = [record(LOAN + 'range = "string"', title="Loans", module="desk")]
    records += [record('[property.fine]\ndefinition = "A charge."', title="No *more* fax")]
    released(folder, "2.0.0", "colour", records=records)
    return folder


@pytest.fixture
def copy(two_releases, tmp_path):
    return shutil.copytree(two_releases, tmp_path / "copy")


@pytest.mark.long
def test_the_stored_format(two_releases):
    files = snapshot(two_releases / "releases/2.0.0")
    graphs = "foundation t-annotations t-classes t-desk-annotations t-desk-shapes t-desk t-shapes t-vocabularies"
    listed = ["CHANGES.md", "changes.json", *(f"graphs/{name}.ttl" for name in graphs.split()), "odrgen-release.json"]
    listed += ["t-context.jsonld", "t-shapes.ttl", "t.jsonld", "t.nt", "t.rdf", "t.ttl"]
    assert sorted(files) == sorted([*listed, "SHA256SUMS", ".gitattributes"])
    assert files["SHA256SUMS"].decode() == "".join(f"{hashlib.sha256(files[n]).hexdigest()}  {n}\n" for n in listed)
    assert files[".gitattributes"].endswith(b"\n* -text\n")
    assert json.loads(files["odrgen-release.json"]) == {
        "format": 1,
        "number": 2,
        "version": "2.0.0",
        "iri": f"{NAMESPACE}version/2.0.0",
        "prior": {"version": "1.0.0", "iri": f"{NAMESPACE}version/1.0.0"},
        "prefix": "t",
        "parts": {f"{NAMESPACE}version/2.0.0/desk": "graphs/t-desk.ttl"},
    }
    changes = json.loads(files["changes.json"])
    assert changes | {"subjects": changes["subjects"][1:2]} == {
        "since": "1.0.0",
        "subjects": [
            {
                "group": "breaking",
                "status": "changed",
                "name": "t:due",
                "iri": f"{NAMESPACE}due",
                "label": "due",
                "breaking": None,
                "edits": [{"message": "range changed from xsd:date to xsd:string", "breaking": "range-changed"}],
                "relation": "declared by",
                "records": [{"id": "ODR-0001", "title": "Loans", "iri": f"{NAMESPACE}record/ODR-0001"}],
            }
        ],
        "new_records": [{"id": "ODR-0002", "title": "No more fax", "iri": f"{NAMESPACE}record/ODR-0002"}],
        "in_force": ["ODR-0001", "ODR-0002"],
    }


@pytest.mark.long
def test_the_changes_put_what_breaks_first_and_name_the_records(two_releases):
    assert (two_releases / "releases/2.0.0/CHANGES.md").read_text("utf-8") == EXPECTED_CHANGES


EXPECTED_CHANGES = """\
# Trial 2.0.0

Since 1.0.0: 3 breaking changes, 1 new term, 2 other changes.

## Breaking changes

- Changed `t-constraint:due` (due)
  - `datatype changed from xsd:date to xsd:string`: **constraint tightened**
  - Declared by `ODR-0001` Loans
- Changed `t:due` (due)
  - `range changed from xsd:date to xsd:string`: **range changed**
  - Declared by `ODR-0001` Loans
- Removed `t:fax` (fax): **term removed**
  - Mentioned in `ODR-0002` No more fax

## New terms

- Added `t:fine` (fine)
  - Decided by `ODR-0002` No more fax

## Other changes

- Changed `t-shape:Document`
  - `property shape t-shape:fax removed`
- Removed `t-shape:fax` (fax)

## Decisions

- `ODR-0002` No more fax
"""


@pytest.mark.long
def test_every_syntax_holds_the_owl_file_and_is_canonical(copy):
    run("emit", cwd=copy)
    whole = read_dataset(copy / "ontology/derived/t-ontology.ttl")
    paths = [copy / f"releases/2.0.0/t.{suffix}" for suffix in ("ttl", "nt", "rdf", "jsonld")]
    assert [path.name for path in paths if not same_dataset(read_dataset(path), whole)] == []
    assert run("fmt", "--check", *paths[:2]).status == 0


@pytest.mark.long
def test_the_header_names_the_release_before_whether_or_not_this_one_is_frozen(copy):
    assert Emitted(copy, "foundation.ttl")["t:", "owl:priorVersion"] == {"t:version/1.0.0"}
    at_version(copy, "2.0.1")
    assert Emitted(copy, "foundation.ttl")["t:", "owl:priorVersion"] == {"t:version/2.0.0"}


@pytest.mark.long
def test_a_preview_writes_nothing_and_the_same_inputs_give_the_same_bytes(tmp_path):
    one, other = (at_version(tmp_path / name, "1.0.0", "a") for name in "ab")
    before, preview = snapshot(one), odrgen.release(project=one)
    assert (preview.status, preview.size, snapshot(one)) == ("previewed", None, before)
    assert [odrgen.release(project=folder, apply=True).status for folder in (one, other)] == ["released"] * 2
    assert snapshot(one) == snapshot(other)
    assert {*preview.files, ".gitattributes"} == snapshot(preview.directory).keys()
    again = odrgen.release(project=one, apply=True)
    assert (again.status, again.files, snapshot(one)) == ("unchanged", preview.files, snapshot(other))


@pytest.mark.long
@pytest.mark.parametrize(
    ("earlier", "version", "keys", "refusal"),
    [
        (["1.0.0"], "1.1.0", "a", "t:b: term removed\n    Set the version to 2.0.0 or"),
        (["1.0.0"], "1.0.1", "abc", "t:c: new\n    Set the version to 1.1.0 or"),
        (["1.0.0"], "1.0.1", "ab", None),
        (["1.0.0"], "0.9.0", "ab", "does not come after 1.0.0"),
        (["v0.3.1"], "v0.3.2", "a", "Set the version to v0.4.0 or"),
        (["0.3.1"], "0.3.2", "abc", None),
        (["1.0.0", "1.1.0-rc.1"], "1.1.0", "a", "too small a step from 1.0.0"),
        (["1.0.0", "2.0.0-rc.9"], "2.0.0-rc.10", "a", None),
        (["1.0.0", "2.0.0-rc.1"], "1.0.1", "ab", "2.0.0-rc.1, the last release\n    Set the version to 2.0.0 or"),
        (["1.0.0-rc.1"], "1.0.0", "a", None),
        (["2024.1.15"], "2024.1.2", "a", None),
        (["2026.12.1"], "2026.12.2", "a", None),
        (["26.12.1"], "26.12.2", "a", "27.0.0 or more. If your versions are dates, set `semantic-versions = false`"),
        (["Spring 2024"], "Autumn 2024", "a", None),
        (["1.0.0"], "1.0.0", "a", "1.0.0 is released, but"),
    ],
)
def test_a_semantic_version_must_fit_its_changes_and_any_other_must_differ(tmp_path, earlier, version, keys, refusal):
    for old in earlier:
        released(tmp_path, old, "a", "b")
    before = snapshot(at_version(tmp_path, version, *keys))
    outcome = run("release", "--apply", cwd=tmp_path)
    assert (outcome.status, snapshot(tmp_path) == before) == ((1, True) if refusal else (0, False))
    assert (refusal or "") in outcome.stderr


@pytest.mark.long
def test_a_stable_version_lists_the_changes_of_its_pre_releases(tmp_path):
    released(tmp_path, "1.0.0", "a", "b")
    released(tmp_path, "2.0.0-rc.1", "a")
    assert odrgen.release(project=at_version(tmp_path, "2.0.0-rc.2", "a")).previous == "2.0.0-rc.1"
    result = odrgen.release(project=at_version(tmp_path, "2.0.0", "a"))
    assert (result.previous, result.size, "- Removed `t:b`" in result.changes) == ("1.0.0", "major", True)
    assert Emitted(tmp_path, "foundation.ttl")["t:", "owl:priorVersion"] == {"t:version/2.0.0-rc.1"}


@pytest.mark.long
def test_leaving_semantic_versions_is_allowed_with_a_warning(tmp_path):
    released(tmp_path, "1.0.0", "a", "b")
    result = odrgen.release(project=at_version(tmp_path, "1.1", "a"), apply=True)
    assert (result.status, [str(each.code) for each in result.warnings]) == ("released", ["release-version-scheme"])
    assert odrgen.release(project=at_version(tmp_path, "1.2", "a")).warnings == ()


@pytest.mark.long
@pytest.mark.parametrize("version", ["26.12.2", "27.01.1"])
def test_a_project_whose_versions_are_dates_may_break_in_any_release(tmp_path, version):
    released(tmp_path, "26.12.1", "a", "b")
    file = at_version(tmp_path, version, "a") / "odrgen.toml"
    file.write_text(file.read_text("utf-8").replace("[ontology]", "[ontology]\nsemantic-versions = false"), "utf-8")
    result = odrgen.release(project=tmp_path)
    assert (result.status, result.previous, result.size, result.warnings) == ("previewed", "26.12.1", "major", ())


def test_versions_sort_by_precedence():
    texts = ["0.9.0", "1.0.0-2", "1.0.0-10", "1.0.0-a", "1.0.0-a.1", "1.0.0-a.b", "1.0.0+x", "1.2.0", "1.10.0"]
    assert sorted(texts[1::2] + texts[::2], key=lambda text: semantic_version(text).precedence) == texts


@pytest.mark.long
def test_other_versions_follow_in_the_order_of_their_release(tmp_path):
    released(tmp_path, "spring")
    released(tmp_path, "autumn")
    assert odrgen.release(project=at_version(tmp_path, "winter")).previous == "autumn"


@pytest.mark.parametrize("version", ["../up", "2024/03", "a:b", "con", "1.0.", "1.0.0-RC", "x" * 101])
def test_a_version_that_cannot_name_a_folder_of_its_own_is_bad_input(tmp_path, version):
    (tmp_path / "releases").mkdir()
    if version.endswith("RC"):
        released(tmp_path, version.lower())
    outcome = run("release", "--apply", cwd=at_version(tmp_path, version))
    assert (outcome.status, "odrgen.toml:5:1: error release-version-name" in outcome.stderr) == (2, True)


@pytest.mark.long
def test_a_superseding_or_retiring_record_decides_a_change(tmp_path):
    fax, kept = '[property.fax]\ndefinition = "A number."', record(LOAN + 'cardinality = "1"')
    released(tmp_path, "1.0.0", records=[kept, record(fax)])
    later = [record(supersedes="ODR-0002"), record('[property.dueOn]\nreplaces = "due"')]
    at_version(tmp_path, "2.0.0", records=[kept, record(fax, status="superseded"), *later])
    subjects = run("release", "--json", cwd=tmp_path).json["subjects"]
    assert {(s["name"], s["group"], s["relation"], s["records"][0]["id"]) for s in subjects} >= {
        ("t:fax", "deprecated", "decided by", "ODR-0003"),
        ("t:due", "deprecated", "decided by", "ODR-0004"),
        ("t-constraint:due", "other", "decided by", "ODR-0004"),
        ("t-constraint:dueOn", "breaking", "decided by", "ODR-0004"),
    }
    assert {"minimum count 1", "target class t:Loan"} <= {edit["message"] for edit in subjects[0]["edits"]}


@pytest.mark.long
def test_a_record_may_name_a_nested_key_alone_and_a_value_by_its_key(tmp_path):
    released(tmp_path, "1.0.0", schema=obj(desk=obj(fax=TEXT, telex=TEXT, floor={"enum": ["ground", "first", "top"]})))
    records = [record(title="No fax"), record(title="Close one floor")]
    at_version(tmp_path, "2.0.0", schema=obj(desk=obj(floor={"enum": ["ground", "first"]})), records=records)
    subjects = run("release", "--json", cwd=tmp_path).json["subjects"]
    cited = {s["label"]: [each["id"] for each in s["records"]] for s in subjects if s["group"] == "breaking"}
    assert cited == {"fax": ["ODR-0001"], "telex": [], "floor": ["ODR-0002"], "top": ["ODR-0002"]}


@pytest.mark.long
def test_a_record_may_name_a_key_that_the_term_map_renames_or_a_closed_object_loses(tmp_path):
    def schema(**keys):
        return obj(desk=obj(**{"fax-no": TEXT}), **keys) | {"additionalProperties": False}

    run("terms", "--apply", cwd=at_version(tmp_path, "1.0.0", schema=schema(**{"fax-no": TEXT})))
    settings = (tmp_path / "odrgen.toml").read_text("utf-8")
    assert run("release", "--apply", cwd=tmp_path).status == 0
    at_version(tmp_path, "1.0.0", schema=schema(), records=[record(title="No fax-no"), record(title="A key choice")])
    (tmp_path / "odrgen.toml").write_text(settings.replace("[inputs]", '[inputs]\nrecords = "decisions"'), "utf-8")
    outcome = run("release", "--json", cwd=tmp_path).json
    cited = {s["name"]: [each["id"] for each in s["records"]] for s in outcome["subjects"] if s["group"] == "breaking"}
    assert cited == {"t:faxNo": ["ODR-0001"], "t-shape:Document:closed": ["ODR-0001"]}
    assert "2 breaking changes" in outcome["changes"]
    assert "2 breaking changes" in outcome["findings"][0]["message"]


@pytest.mark.long
def test_the_edit_that_breaks_comes_first_within_its_term(tmp_path):
    released(tmp_path, "1.0.0", records=[record(LOAN + 'range = "date"')])
    at_version(tmp_path, "2.0.0", records=[record(LOAN + 'range = "string"\nlabel = "due on"')])
    [due] = (s for s in run("release", "--json", cwd=tmp_path).json["subjects"] if s["name"] == "t:due")
    assert [edit["breaking"] for edit in due["edits"]] == ["range-changed", None]


@pytest.mark.long
def test_a_new_value_is_no_breaking_change_in_a_hash_namespace(tmp_path):
    namespace = "https://example.org/t#"
    released(tmp_path, "1.0.0", schema=obj(a={"enum": ["x", "y"]}), namespace=namespace)
    at_version(tmp_path, "1.1.0", schema=obj(a={"enum": ["x", "y", "z"]}), namespace=namespace)
    assert odrgen.release(project=tmp_path).size == "minor"


@pytest.mark.long
def test_users_text_stays_text_in_the_changes(tmp_path):
    released(tmp_path, "1.0.0")
    at_version(tmp_path, "1.1.0", schema=obj(a={**TEXT, "title": "<b>[x](y)\n# z"}))
    assert "- Added `t:a` (\\<b\\>\\[x\\](y) \\# z)\n" in odrgen.release(project=tmp_path).changes


@pytest.mark.long
def test_the_gate_minds_the_meaning_and_not_the_records_or_the_spelling(copy):
    write_tree(copy, {"decisions/ODR-0003-x.md": record(), "releases/2.0.0/SHA256SUMS.asc": "signed"})
    with (copy / "odrgen.toml").open("a") as file:
        file.write('[output]\nblank-nodes = "nest"\n')
    assert gate(copy) == []
    write_tree(copy, {"schema.json": obj(colour={**TEXT, "description": "A hue."})})
    assert gate(copy) == [("release-differs", "odrgen.toml")]


@pytest.mark.parametrize(
    ("name", "edit", "code"),
    [
        ("t.rdf", lambda old: old + b" ", "release-edited"),
        ("t.nt", lambda old: old.replace(b"\n", b"\r\n"), "release-edited"),
        ("CHANGES.md", None, "release-edited"),
        ("graphs/more.ttl", lambda _: b"", "release-edited"),
        ("SHA256SUMS", None, "release-edited"),
        ("SHA256SUMS", lambda old: b"<<<<<<< HEAD\n" + old, "release-edited"),
        ("odrgen-release.json", None, "release-unreadable"),
        ("odrgen-release.json", lambda _: b"[]", "release-unreadable"),
    ],
)
def test_the_gate_finds_each_edit_of_a_frozen_file(copy, name, edit, code):
    path = copy / "releases/1.0.0" / name
    path.write_bytes(edit(path.read_bytes() if path.exists() else b"")) if edit else path.unlink()
    assert gate(copy) == [(code, path.name)]


@pytest.mark.long
def test_the_gate_misses_a_release_that_another_follows(copy):
    shutil.rmtree(copy / "releases/1.0.0")
    assert gate(copy) == [("release-gone", "odrgen-release.json")]
    write_tree(copy, {"releases/1.0.0/.DS_Store": ""})
    assert gate(copy) == [("release-gone", "odrgen-release.json")]
    assert run("check", "--only", "releases", "--update-baseline", cwd=copy).status == 0


@pytest.mark.long
@pytest.mark.parametrize("name", ["schema.json", "releases/1.0.0/t.jsonld", "releases/1.0.0/odrgen-release.json"])
def test_no_baseline_excuses_a_change_to_what_was_released(copy, name):
    write_tree(copy, {name: obj(other=TEXT)})
    assert run("check", "--only", "releases", "--update-baseline", cwd=copy).status == 1
    assert len(gate(copy)) == 1


def test_nothing_follows_an_edited_release_or_one_of_a_later_format(copy):
    path = at_version(copy, "3.0.0") / "releases/2.0.0/odrgen-release.json"
    path.write_text(path.read_text().replace('"prefix": "t"', '"prefix": "u"'))
    assert "error release-edited" in run("release", cwd=copy).stderr
    path.write_text(path.read_text().replace('"format": 1', '"format": 2'))
    outcome = run("release", cwd=copy)
    assert (outcome.status, "Upgrade odrgen" in outcome.stderr) == (2, True)


@pytest.mark.long
def test_a_teams_own_releases_are_neither_read_nor_overwritten(tmp_path):
    before = snapshot(at_version(tmp_path, "1.0.0", files={"releases/1.0.0/t.owl": "theirs", "releases/notes": ""}))
    assert odrgen.check(project=tmp_path, only="releases").gates[0].status == "skipped"
    outcome = run("release", "--apply", cwd=tmp_path)
    assert (outcome.status, "output-in-the-way" in outcome.stderr, snapshot(tmp_path)) == (2, True, before)
    at_version(tmp_path, "1.0.0", settings='[output]\nreleases = "frozen"')
    assert odrgen.release(project=tmp_path, apply=True).directory == tmp_path / "frozen/1.0.0"


@pytest.mark.long
def test_a_failure_midway_leaves_no_release(tmp_path, monkeypatch):
    def replace_but_one(source, target):
        if str(target).endswith("t.rdf"):
            raise OSError("no room")
        return replace(source, target)

    replace = os.replace
    monkeypatch.setattr(os, "replace", replace_but_one)
    outcome = run("release", "--apply", cwd=at_version(tmp_path, "1.0.0", "a"))
    assert (outcome.status, "no room" in outcome.stderr, (tmp_path / "releases").exists()) == (2, True, False)


def test_proposals_are_never_released(tmp_path):
    with pytest.raises(odrgen.OdrgenError, match="release-of-preview"):
        odrgen.load(at_version(tmp_path, "1.0.0"), include_proposed=True).release()


def test_what_rdfxml_cannot_hold_costs_only_that_file(tmp_path):
    at_version(tmp_path, "1.0.0", schema=obj(a={**TEXT, "description": "a\x01b"}))
    result = odrgen.release(project=tmp_path)
    assert [str(warning.code) for warning in result.warnings] == ["release-no-rdfxml"]
    assert {"t.nt", "t.rdf"} & set(result.files) == {"t.nt"}


@pytest.mark.long
def test_hand_written_statements_are_released_as_written_and_never_read_back(tmp_path):
    own = "t: a owl:Ontology ; dct:hasPart t:Pot . t:Pot a rdfs:Class . t:glaze a rdf:Property ; rdfs:range rdf:List ."
    adopting(tmp_path, own, files={"own/more.ttl": f"<{NAMESPACE}Pot> a <urn:x:Kind> ."})
    file = tmp_path / "odrgen.toml"
    file.write_text(file.read_text().replace('ontologies = "own"', 'ontologies = "."'))
    frozen = read_dataset(odrgen.release(project=tmp_path, apply=True).directory / "t.rdf").graphs[None]
    assert set(read_dataset(tmp_path / "own/core.ttl").graphs[None]) <= set(frozen)
    run("site", cwd=tmp_path)
    assert gate(tmp_path) == []


@pytest.mark.long
def test_a_hand_written_header_must_move_with_the_version(tmp_path):
    def release(version, header):
        file = adopting(tmp_path, f"t: a owl:Ontology ; {header} .") / "odrgen.toml"
        file.write_text(file.read_text().replace("1.0.0", version))
        return run("release", "--apply", "--json", cwd=tmp_path)

    assert release("1.0", 'owl:versionInfo "1.0" ; owl:versionIRI t:one').json["version_iri"] == f"{NAMESPACE}one"
    assert codes(release("1.1", 'owl:versionInfo "1.0" ; owl:versionIRI t:two')) == ["release-header-version"]
    assert codes(release("1.1", 'owl:versionInfo "1.1" ; owl:versionIRI t:one')) == ["release-version-iri-taken"]
    outcome = release("1.1", "owl:versionIRI t:two ; owl:priorVersion t:zero")
    assert (outcome.status, [warning["code"] for warning in outcome.json["warnings"]]) == (0, ["release-prior-version"])
