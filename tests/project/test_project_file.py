import subprocess
import sys
from pathlib import Path

import pytest

from odrgen.base.diagnostics import OdrgenError
from odrgen.project.discovery import find_project
from odrgen.project.project_file import load_project
from odrgen.project.settings import Settings

HEADER = '[ontology]\nprefix = "lib"\nnamespace = "https://example.org/lib/"\ntitle = "Library"\nversion = "1.0"\n'


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Path.cwd()


def save(text, name="odrgen.toml"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def faults(named=None):
    with pytest.raises(OdrgenError) as raised:
        load_project(named)
    return raised.value.diagnostics


def test_every_setting_is_read(folder):
    save(
        HEADER + "issued = 2024-02-29\n"
        "[inputs]\nschema = '../schemas/a.json'\nglossary = 'terms\\a.csv'\n"
        "dictionary = ['./b.csv',\n'/far/away/c.csv']\nrecords = '..'\n"
        "[[sources]]\nkind = 'standard'\nfile = 's.csv'\n"
        "[output]\nblank-nodes = 'nest'\n"
        "[profiles.short]\noverlays = 'o.json'\nquestion-key = 'ref'\n"
        "[prefixes]\nfoaf = 'http://xmlns.com/foaf/0.1/'\n",
        "p/odrgen.toml",
    )
    project = load_project(Path("p"))
    assert (project.ontology.issued, project.ontology.language) == ("2024-02-29", "en")
    assert (project.schema.path, project.schema.name) == (folder / "schemas/a.json", "schemas/a.json")
    assert [(file.name, file.named_at.line) for file in project.dictionaries] == [("b.csv", 10), ("c.csv", 11)]
    assert [file.name for file in project.glossaries + project.records] == ["terms/a.csv", "."]
    assert (project.sources[0].kind, project.sources[0].file.named_at.line) == ("standard", 15)
    assert (project.output_dir, project.blank_nodes, project.exemplars) == (folder / "p/ontology", "nest", None)
    assert (project.profiles["short"].overlays[0].name, project.profiles["short"].question_key) == ("o.json", "ref")
    assert project.prefixes == {"foaf": "http://xmlns.com/foaf/0.1/"}


def test_the_search_goes_upward_past_other_tools_files_and_follows_a_pointer(folder, monkeypatch):
    save('[tool.odrgen]\nproject = "source"', "pyproject.toml")
    save(HEADER, "source/odrgen.toml")
    save("broken [", "a/b/pyproject.toml")
    save('[project]\ndependencies = ["odrgen"]', "a/pyproject.toml")
    monkeypatch.chdir("a/b")
    assert find_project() == folder / "source/odrgen.toml"


def test_pyproject_may_hold_the_whole_project():
    save("[project]\n" + HEADER.replace("[ontology]", "[tool.odrgen.ontology]"), "pyproject.toml")
    assert load_project().locate(("ontology", "title")).line == 5


@pytest.mark.parametrize(
    ("table", "code"),
    [
        ("project = '.'", "project-pointer"),
        ("project = 1", "project-pointer"),
        ("project = 'a'\nmore = 1", "project-pointer"),
        ("project = 'absent'", "project-not-found"),
    ],
)
def test_a_bad_pointer_is_blamed(table, code):
    save(f"[tool.odrgen]\n{table}", "pyproject.toml")
    assert [(str(fault.code), fault.location.line) for fault in faults()] == [(code, 2)]


def test_no_project_is_an_error_only_when_one_is_needed():
    assert find_project() is None
    assert [str(fault.code) for fault in faults() + faults(Path("absent"))] == ["project-not-found"] * 2


@pytest.mark.long
def test_searching_loads_no_heavy_library():
    script = (
        "import sys, odrgen.project.project_file, odrgen.project.discovery as discovery;"
        "discovery.find_project(); print('pydantic' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (HEADER.replace("lib/", "lib"), 3, "must end in"),
        (HEADER.replace("https://", ""), 3, "absolute IRI"),
        (HEADER.replace("lib/", "a b/"), 3, "absolute IRI"),
        (HEADER.replace("/lib/", ":"), 3, "when a name follows"),
        (HEADER.replace('"lib"', '"owl"'), 2, "stands for"),
        (HEADER.replace('"lib"', '"../x"'), 2, "Turtle prefix"),
        (HEADER.replace('"1.0"', "1.0"), 5, "must be text, not a number"),
        (HEADER.replace("Library", " "), 4, "is empty"),
        (HEADER.replace("title", "#"), 1, "'title' is missing in [ontology]"),
        (HEADER + "licence = 'x'", 6, "Did you mean 'license'?"),
        (HEADER + "language = 'english'", 6, "language tag"),
        (HEADER + "issued = '2026-02-30'", 6, "YYYY-MM-DD"),
        (HEADER + "[input]", 6, "Did you mean 'inputs'?"),
        (HEADER + '[inputs]\nschema = "a\\b.json"', 7, "control character"),
        (HEADER + "[output]\nblank_nodes = 'iri'", 7, "Did you mean 'blank-nodes'?"),
        (HEADER + "[output]\nblank-nodes = 'nested'", 7, "Did you mean 'nest'?"),
        (HEADER + "[sources]\nkind = 'standard'", 6, "[[double brackets]]"),
        (HEADER + "[[sources]]\nkind = 'standard'\nfile = 'a'\nfiles = 'b'", 9, "Did you mean 'file'?"),
        (HEADER + "[profiles.a]\noverlays = []\nquestion = 'x'", 8, "Did you mean 'question-key'?"),
        (HEADER + "[profiles.'../a']\noverlays = []", 6, "file's name"),
        (HEADER + "[profiles.NUL]\noverlays = []", 6, "file's name"),
        (HEADER + "[profiles.a]\noverlays = []\n[profiles.A]\noverlays = []", 8, "one file"),
        (HEADER + "[prefixes]\nlib = 'urn:other:'", 7, "already stands for"),
    ],
    ids=lambda value: value.removeprefix(HEADER)[-30:] if isinstance(value, str) else None,
)
def test_a_fault_is_told_at_its_line(text, line, words):
    save(text)
    (fault,) = faults()
    assert fault.location.line == line
    assert words in str(fault)


def test_all_faults_are_reported_at_once():
    save(HEADER.replace('"lib"', "1") + "colour = 1\n[output]\ndir = []")
    assert [fault.location.line for fault in faults()] == [2, 6, 8]


def test_the_json_schema_describes_every_key():
    schema = Settings.model_json_schema()
    tables = [schema, *schema["$defs"].values()]
    assert [key for table in tables for key, rule in table["properties"].items() if "description" not in rule] == []
    assert {"type": "string"} in schema["$defs"]["InputSettings"]["properties"]["records"]["anyOf"]
