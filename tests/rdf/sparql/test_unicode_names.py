from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import XSD
from odrgen.rdf.sparql.answers import Answer
from odrgen.rdf.sparql.query_checks import prefixes_used
from odrgen.rdf.sparql.store import Store
from odrgen.rdf.terms import integer, literal

# A letter and a combining mark that Unicode 15 added, so Python 3.11 knows neither.
NEW_LETTER, NEW_MARK = "\U00031350", "\U00010efd"


def test_a_new_letter_is_part_of_a_prefix_and_punctuation_is_not():
    prefixes = {"a": "urn:a:", "b": "urn:b:"}
    assert prefixes_used(f'{NEW_LETTER}a:x "\u3001b:y"', prefixes) == {"b": "urn:b:"}


def test_a_computed_variable_is_recognised_whatever_characters_name_it():
    store = Store([Graph([("<urn:x:a>", "<urn:x:n>", literal("007", XSD.integer))])])
    assert store.ask("SELECT (3 + 4 AS ?a\u00b7b) { }", {}).rows == ((integer(7),),)


def test_a_new_combining_mark_takes_no_room_in_a_table():
    table = Answer(("v",), ((literal(f"ab{NEW_MARK}"),),)).as_table()
    assert table.split("\n")[1] == "--"
