"""The committed output of source/ is the golden file for every emitter."""

import json
import re

import jsonschema
import pytest

from support import REPOSITORY, run

SOURCE = REPOSITORY / "source"
EXEMPLARS = [path for path in sorted((SOURCE / "exemplars").glob("*.ttl")) if not path.stem.endswith("-report")]

# "Property", "title" and "agent" belong to RDF as well, and "home" to file systems.
DOMAIN_WORD = re.compile(
    r"pdtf|opda|uprn|conveyanc|(free|lease|common)hold|mortgage|postcode|bedroom|dwelling|tenure|landlord|gazetteer"
    r"|\b(homes|houses?|sales?|sellers?|buyers?|leases?|estates?)\b"
)


def domain_words(text):
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", text)
    return {match[0] for match in DOMAIN_WORD.finditer(spaced.lower())}


def components(exemplar):
    report = exemplar.with_stem(f"{exemplar.stem}-expected-report").read_text("utf-8")
    return set(re.findall(r"sh:sourceConstraintComponent (\S+)", report))


@pytest.mark.long
def test_the_worked_project_passes_every_gate():
    outcome = run("check", cwd=REPOSITORY)
    assert outcome.status == 0, outcome.stderr + outcome.stdout


@pytest.mark.parametrize("exemplar", EXEMPLARS, ids=lambda path: path.stem)
def test_a_report_gives_the_verdict_that_its_exemplar_states(exemplar):
    """`--update` would accept any verdict; the exemplar's first line says which was meant, for one reason."""
    verdict = exemplar.read_text("utf-8").split()[1].rstrip(":")
    assert len(components(exemplar)) == {"Passes": 0, "Fails": 1}[verdict]


def test_a_third_of_the_exemplars_fail_each_for_its_own_reason():
    reasons = [reason for exemplar in EXEMPLARS for reason in components(exemplar)]
    assert len(set(reasons)) == len(reasons) >= len(EXEMPLARS) / 3 > 0


def test_the_example_document_conforms_to_the_schema():
    schema, document = (json.loads((SOURCE / folder / "sale.json").read_bytes()) for folder in ("schema", "examples"))
    jsonschema.validate(document, schema, format_checker=jsonschema.FormatChecker())


@pytest.mark.long
def test_no_domain_word_appears_in_the_package():
    package = REPOSITORY / "tools" / "odrgen"
    files = [path for path in package.rglob("*") if path.is_file() and "__pycache__" not in path.parts]
    texts = {str(path.relative_to(package)): path.read_text("utf-8", errors="replace") for path in files}
    assert texts
    assert {name: words for name, text in texts.items() if (words := domain_words(f"{name}\n{text}"))} == {}


def test_domain_words_are_found_inside_names():
    assert domain_words("isSeller, SALE_ID, PDTFSchema, release, wholesale") == {"seller", "sale", "pdtf"}
