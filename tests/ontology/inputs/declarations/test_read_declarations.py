import pytest

from odrgen.base.diagnostics import Problems
from odrgen.ontology.inputs.declarations import read_declarations
from odrgen.project.project_file import RecordRoot
from odrgen.records.reading.folders import read_records


@pytest.fixture
def declare(tmp_path):
    def read(toml):
        """The TOML starts on line 6 of its record."""
        text = f"---\nstatus: accepted\n---\n## Rules\n```toml odr\n{toml}\n```\n"
        (tmp_path / "ODR-1.md").write_text(text, encoding="utf-8")
        problems = Problems()
        (record,) = read_records([RecordRoot(tmp_path, "odr")], problems)
        return read_declarations(record, problems), list(problems)

    return read


def test_classes_and_properties_are_read(declare):
    found, faults = declare(
        "[class.Book]\npaths = [\n'books[]']\nlabel = { en = 'Book', cy = 'Llyfr' }\ndefinition = 'A work.'\n"
        "disjoint-with = 'Loan'\nmatches = ['x:Book']\n"
        "[property.title]\ndomain = 'Book'\nmatches.close = 'dct:title'\nseverity = 'Info'\npersonal-data = 'pd:Name'"
    )
    assert faults == []
    book, title = found
    assert (book.name, book.section, book.location.line, book.locate(["paths", 0]).line) == ("Book", "rules", 6, 8)
    assert (book.body.label, book.body.definition) == ({"en": "Book", "cy": "Llyfr"}, {None: "A work."})
    assert (book.body.disjoint_with, book.body.matches) == (("Loan",), {"exact": ("x:Book",)})
    assert (title.body.domain, title.body.matches) == (("Book",), {"close": ("dct:title",)})
    assert (title.body.severity, title.body.personal_data, title.record.id) == ("Info", ("pd:Name",), "ODR-1")


@pytest.mark.parametrize(
    ("written", "bounds"),
    [
        ("1", (1, 1)),
        ("'0..1'", (0, 1)),
        ("'1..*'", (1, None)),
        ("'2 .. 4'", (2, 4)),
        ("'1..n'", (1, None)),
        ("'*'", (0, None)),
    ],
)
def test_cardinality(declare, written, bounds):
    cardinality = declare(f"[property.p]\ncardinality = {written}")[0][0].body.cardinality
    assert (cardinality.min, cardinality.max) == bounds


@pytest.mark.parametrize(
    ("toml", "line", "words"),
    [
        ("[class.A]\nlabel = oops", 7, "invalid TOML"),
        ("[clas.A]", 6, "Did you mean 'class'?"),
        ("[class]\nlabel = 'A'", 6, "[class.NAME]"),
        ("[class.'a b']", 6, "cannot name a class"),
        ("[class.A]\nparent = 'B'", 7, "Did you mean 'parents'?"),
        ("[class.A]\nlabel = 1", 7, "table of text by language"),
        ("[class.A]\nlabel = ''", 7, "is empty"),
        ("[class.A.label]\nen = 'A'\nen_GB = 'A'", 8, "language tag"),
        ("[class.A.label]\nen = 'A'\nEN = 'A'", 6, "twice"),
        ("[class.A]\npaths = ['a',\n2]", 8, "must be text"),
        ("[class.A.matches]\nexactly = 'x:A'", 7, "Did you mean 'exact'?"),
        ("[property.p]\ncardinality = '3..2'", 7, "at least 3"),
        ("[property.p]\ncardinality = 'many'", 7, "0..*"),
        ("[property.p]\nseverity = 'warn'", 7, "Did you mean 'Warning'?"),
        ("[class.A]\nmappings = 'x:A'", 7, "Did you mean 'matches'?"),
        ("[class.A]\n'rdfs:subClassOf' = 'B'", 7, "Did you mean 'parents'?"),
        ("[class.A]\ndescription = 'B'", 7, "Did you mean 'definition'?"),
        ("[class.A]\npersonal-data = true", 7, "Name what it stands for"),
        ("[shape.A.property.p]\nminCount = 1", 7, "Did you mean 'cardinality'?"),
        ("[scheme.S]\nconcepts = ['a', 'a']", 7, "'a' twice"),
        ("[[scheme.S.concepts]]\nlabel = 'A'", 6, "no name for item 1"),
        ("[[scheme.S.concepts]]\nname = 'a'\n[[scheme.S.concepts]]\nname = 'b'\nparent = 'a'", 10, "'broader'?"),
        ("[class.A]\n```\n```toml odr\n[class.A]", 9, "already declared on line 6"),
        ("```\n```yaml odr", 7, "declares nothing"),
    ],
)
def test_a_fault_is_told_at_its_line_in_the_record(declare, toml, line, words):
    (fault,) = declare(toml)[1]
    assert fault.location.line == line
    assert words in str(fault)


def test_sound_declarations_are_kept_beside_faulty_ones(declare):
    found, faults = declare("[class.A]\nx = 1\n[class.B]\n[class.C]\ny = 1")
    assert ([declared.name for declared in found], len(faults)) == (["B"], 2)


@pytest.mark.parametrize("written", ["Warning", "warning", "WARNING", "sh:Warning"])
def test_a_severity_is_read_however_it_is_spelt(declare, written):
    assert declare(f"[property.p]\nseverity = '{written}'")[0][0].body.severity == "Warning"


def test_concepts_may_be_an_array_of_tables(declare):
    (scheme,), _ = declare(
        "[[scheme.S.concepts]]\nname = 'Out'\nnotation = 'O'\n[[scheme.S.concepts]]\nnotation = 2\nbroader = 'Out'"
    )
    read = {name: (concept.notation, concept.broader) for name, concept in scheme.body.concepts.items()}
    assert read == {"Out": ("O", ()), "2": (2, ("Out",))}
    assert scheme.locate(["concepts", "2", "broader"]).line == 11
