"""A later record renames or retires one term, while the rest of the earlier record stands."""

import pytest

import odrgen
from projects import TEXT, Emitted, faults, obj, project, record, refusals, term_map
from support import run

FIRST = record(
    '[class.Sample]\ndefinition = "A sample."\nkey = "takenAt"\n'
    '[property.takenAt]\nlabel = "taken"\ndefinition = "When."\ndomain = "Sample"\nrange = "string"\n'
    '[property.fax]\ndefinition = "A number."\ndomain = "Sample"\ncardinality = "1"'
)
RENAME = record('[property.sampledAt]\nreplaces = "takenAt"')
RETIRE = record('[deprecate.fax]\nreason = "No longer collected."')


def deprecated(emitted):
    return {subject for subject, predicate, _ in emitted.triples if predicate == "owl:deprecated"}


@pytest.mark.long
def test_a_new_name_takes_over_what_the_old_one_states(tmp_path):
    emitted = Emitted(project(tmp_path, records=[FIRST, RENAME]))
    assert (deprecated(emitted), emitted["t:takenAt", "dct:isReplacedBy"]) == ({"t:takenAt"}, {"t:sampledAt"})
    new = [emitted["t:sampledAt", p] for p in ("rdfs:label", "skos:definition", "rdfs:domain", "dct:source")]
    assert new == [{"sampled at"}, {"When."}, {"t:Sample"}, {"t:record/ODR-0002#decision"}]
    assert emitted["t:Sample", "dct:source"] == {"t:record/ODR-0001#decision"}
    assert run("check", cwd=tmp_path).status == 0


@pytest.mark.long
def test_the_earlier_record_now_means_the_new_name_and_old_data_is_warned(tmp_path):
    project(tmp_path, records=[FIRST, RENAME])
    assert faults(tmp_path, 't:a a t:Sample ; t:fax 1 ; t:sampledAt "x" .', "a.ttl") == []
    old = faults(tmp_path, 't:a a t:Sample ; t:fax 1 ; t:sampledAt "x" ; t:takenAt "x" .', "a.ttl")
    assert old == [("Warning", "takenAt is deprecated; use sampledAt.")]


@pytest.mark.long
def test_a_retired_term_demands_nothing_and_warns_with_its_reason(tmp_path):
    emitted = Emitted(project(tmp_path, records=[FIRST, RETIRE]))
    assert (deprecated(emitted), emitted["t:fax", "skos:changeNote"]) == ({"t:fax"}, {"No longer collected."})
    assert faults(tmp_path, 't:a a t:Sample ; t:takenAt "x" .', "a.ttl") == []
    assert faults(tmp_path, "t:a t:fax 1 .", "a.ttl") == [("Warning", "fax is deprecated. No longer collected.")]


@pytest.mark.long
def test_a_renamed_class_takes_the_properties_of_the_old_one(tmp_path):
    emitted = Emitted(project(tmp_path, records=[FIRST, record('[class.Specimen]\nreplaces = "Sample"')]))
    assert emitted["t:fax", "rdfs:domain"] == {"t:Specimen"}
    assert faults(tmp_path, "t:a a t:Sample .", "a.ttl") == [("Warning", "Sample is deprecated; use Specimen.")]


@pytest.mark.long
def test_a_term_that_is_renamed_twice_points_data_at_its_latest_name(tmp_path):
    emitted = Emitted(project(tmp_path, records=[FIRST, RENAME, record('[property.at]\nreplaces = "sampledAt"')]))
    assert (deprecated(emitted), emitted["t:at", "skos:definition"]) == ({"t:takenAt", "t:sampledAt"}, {"When."})
    assert faults(tmp_path, 't:a t:takenAt "x" .', "a.ttl") == [("Warning", "takenAt is deprecated; use at.")]


@pytest.mark.long
@pytest.mark.parametrize(
    ("naming", "old"),
    [
        ({"terms": term_map("a.when,takenAt")}, "takenAt"),
        ({"records": [record('[property.takenAt]\npaths = "a.when"')]}, "takenAt"),
        ({}, "a.when"),
    ],
)
def test_the_paths_of_a_renamed_term_go_to_the_new_one(tmp_path, naming, old):
    records = [*naming.pop("records", []), record(f'[property.sampledAt]\ndefinition = "When."\nreplaces = "{old}"')]
    emitted = Emitted(project(tmp_path, schema=obj(a=obj(when=TEXT)), records=records, **naming))
    assert (emitted["t:shape/a.when", "sh:path"], deprecated(emitted)) == ({"t:sampledAt"}, {f"t:{old}"})
    assert emitted[f"t:{old}", "rdf:type"] == {"owl:DatatypeProperty"}
    assert faults(tmp_path, {"a": {"when": "x"}}) == []
    assert run("check", cwd=tmp_path).status == 0


def test_a_document_that_uses_a_retired_key_is_warned_and_stays_valid(tmp_path):
    retire = record('[deprecate.fax]\nreplaced-by = "email"')
    project(tmp_path, schema=obj(f=TEXT, e=TEXT), terms=term_map("f,fax", "e,email"), records=[retire])
    assert faults(tmp_path, {"f": "1"}) == [("Warning", "fax is deprecated; use email.")]


@pytest.mark.long
def test_a_retired_term_outlives_its_key(tmp_path):
    assert deprecated(Emitted(project(tmp_path, schema=obj(), terms=term_map("f,fax"), records=[RETIRE]))) == {"t:fax"}


@pytest.mark.long
@pytest.mark.parametrize(
    "naming", [{"terms": term_map("a,a,,Old")}, {"records": [record('[scheme.Old]\ndefinition = "X."\npaths = "a"')]}]
)
def test_a_renamed_scheme_keeps_its_concepts_deprecated(tmp_path, naming):
    records = [*naming.pop("records", []), record('[scheme.New]\ndefinition = "X."\nreplaces = "Old"')]
    emitted = Emitted(project(tmp_path, schema=obj(a={"enum": ["x"]}), records=records, **naming))
    assert (deprecated(emitted), emitted["t:a", "odr:valueScheme"]) == ({"t:Old", "t:Old:x"}, {"t:New"})
    assert emitted["t:New:x", "skos:inScheme"] == {"t:New"}


def test_a_retired_shape_judges_nothing(tmp_path):
    shape = record('[shape.Short]\ntarget = "Sample"\nproperty.takenAt.max-length = 1')
    data = 't:a a t:Sample ; t:fax 1 ; t:takenAt "long" .'
    assert faults(project(tmp_path, records=[FIRST, shape]), data, "a.ttl")
    assert faults(project(tmp_path, records=[FIRST, shape, record("[deprecate.Short]")]), data, "a.ttl") == []


@pytest.mark.long
def test_a_proposed_change_has_no_effect(tmp_path):
    assert not deprecated(Emitted(project(tmp_path, records=[FIRST, record("[deprecate.fax]", status="proposed")])))


@pytest.mark.long
def test_what_still_refers_to_a_retired_term_is_named(tmp_path):
    [warning] = odrgen.emit(project=project(tmp_path, records=[FIRST, record("[deprecate.takenAt]")])).warnings
    assert (str(warning.code), warning.location.path.name, warning.location.line) == (
        "term-retired",
        "ODR-0001-x.md",
        12,
    )


@pytest.mark.parametrize(
    ("declarations", "code"),
    [
        ("[deprecate.fux]", "term-unknown"),
        ('[deprecate.fax]\nreplaced-by = "emial"', "term-unknown"),
        ('[deprecate.fax]\nreplaced-by = "fax"', "term-replacement"),
        ('[property.b]\ndefinition = "B."\nreplaces = "fux"', "term-unknown"),
        ('[class.Fax]\ndefinition = "B."\nreplaces = "fax"', "term-replacement"),
        ('[property.a]\nreplaces = "b"\n[property.b]\nreplaces = "a"', "term-replacement"),
        ('[deprecate."t-glossary:x"]', "term-replacement"),
    ],
)
def test_a_faulty_change_is_refused(tmp_path, declarations, code):
    errors = refusals(project(tmp_path, records=[FIRST, record(declarations)]))
    assert {error[:2] for error in errors} == {(code, "ODR-0002-x.md")}


@pytest.mark.long
def test_a_term_of_a_turtle_block_can_be_renamed(tmp_path):
    block = record() + '```turtle odr classes\nt:Old a owl:Class ; rdfs:label "Old" .\n```\n'
    emitted = Emitted(project(tmp_path, records=[block, record('[class.New]\ndefinition = "N."\nreplaces = "Old"')]))
    assert (deprecated(emitted), emitted["t:Old", "dct:isReplacedBy"]) == ({"t:Old"}, {"t:New"})
    assert faults(tmp_path, "t:a a t:Old .", "a.ttl") == [("Warning", "Old is deprecated; use New.")]


@pytest.mark.long
def test_a_term_of_a_turtle_block_can_be_retired_and_its_uses_are_found(tmp_path):
    turtle = "t:Old a owl:Class ; rdfs:seeAlso [ rdf:value t:Old ] .\nt:Sub a owl:Class ; rdfs:subClassOf t:Old ."
    block = record() + f"```turtle odr classes\n{turtle}\n```\n"
    retire = record('[class.New]\ndefinition = "N."\n[deprecate.Old]\nreplaced-by = "New"')
    assert deprecated(Emitted(project(tmp_path, records=[block, retire]))) == {"t:Old"}
    assert faults(tmp_path, "t:a a t:Old .", "a.ttl") == [("Warning", "Old is deprecated; use New.")]
    [finding] = odrgen.check(project=tmp_path, only="retired-terms").gates[0].findings
    assert finding.message == "this uses t:Old, which ODR-0002 has replaced by t:New"
    project(tmp_path, records=[block.replace(" ; rdfs:subClassOf t:Old", ""), retire])
    assert not odrgen.check(project=tmp_path, only="retired-terms").gates[0].findings


@pytest.mark.long
@pytest.mark.parametrize(
    ("change", "ending"),
    [
        ("[deprecate.takenAt]", "retired"),
        ('[deprecate.takenAt]\nreplaced-by = "fax"', "replaced by fax"),
        ('[property.day]\nreplaces = "takenAt"\n[property.hour]\nreplaces = "takenAt"', "replaced by day or hour"),
    ],
)
def test_the_warning_of_a_reference_to_a_retired_term_names_its_replacements(tmp_path, change, ending):
    change = change.replace("\nreplaces", '\ndefinition = "D."\nreplaces')
    [warning] = odrgen.emit(project=project(tmp_path, records=[FIRST, record(change)])).warnings
    assert warning.message == f"this refers to takenAt, which a record has {ending}"


@pytest.mark.long
def test_a_new_name_keeps_the_glossarys_definition_of_the_old_one(tmp_path):
    records = [record("[property.ph]"), record('[property.acidity]\nreplaces = "ph"')]
    emitted = Emitted(project(tmp_path, records=records, glossary="label,definition\npH,How sour.\n"))
    assert (emitted["t:acidity", "skos:definition"], emitted["t:acidity", "rdfs:label"]) == ({"How sour."}, {"acidity"})


@pytest.mark.long
def test_a_renamed_shape_links_to_its_old_name(tmp_path):
    shape = record('[shape.Short]\ntarget = "Sample"\nproperty.takenAt.max-length = 1')
    emitted = Emitted(project(tmp_path, records=[FIRST, shape, record('[shape.Brief]\nreplaces = "Short"')]))
    assert (emitted["t:Short", "dct:isReplacedBy"], emitted["t:Brief", "sh:targetClass"]) == ({"t:Brief"}, {"t:Sample"})
