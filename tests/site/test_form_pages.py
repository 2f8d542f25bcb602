"""A form's page: what is nested under what, in which order and sections, and how terms lead to it."""

from random import Random

import pytest

from ontology.data.random_schemas import Generator
from page_rules import main_of
from profile_projects import asks, with_profile
from projects import NAMESPACE, TEXT, array, obj, project, term_map
from questionnaires import SURVEY, SURVEY_FORM, YES_NO, after_yes


def outline(element, depth=0):
    """Return a line for each heading, question, condition and pointer, indented as the page nests them."""
    lines = []
    for child in element.children():
        if child.tag == "h2" or {"when", "elsewhere"} & {*child.classes}:
            words = child.children()[0] if "when" in child.classes else child
            lines.append("  " * depth + "# " * (child.tag == "h2") + words.text().strip())
        elif "question" in child.classes:
            cells = [cell for field in child.children("field") for cell in field.children()[:2]]
            texts = [part.text() for cell in cells for part in cell.children() or [cell]]
            lines += ["  " * depth + " ".join(" ".join(texts).split()), *outline(child, depth + 1)]
        else:
            lines += outline(child, depth)
    return lines


@pytest.fixture
def form_of(tmp_path, build):
    def built(schema, overlay=None, **more):
        site = build(with_profile(tmp_path / "project", overlay or {}, schema=schema, **more))
        assert site.faults() == []
        return outline(main_of(site.files[site.address("short")]))

    return built


def asked(number, title, schema=TEXT):
    return {**schema, "ref": number, "title": title}


@pytest.mark.long
@pytest.mark.parametrize("rows", [(), ("works.loft.yesNo,answer,,YesNo", "works.loft.approval.yesNo,answer,,YesNo")])
def test_each_question_has_its_answers_and_follow_ups_under_it(form_of, rows):
    assert form_of(SURVEY, SURVEY_FORM, **({"terms": term_map(*rows)} if rows else {})) == [
        "# 2 Works to the house",
        "2.1 Works to the house required",
        "  2.1a Was the loft converted? required 2.1a1 Yes No",
        "    If 2.1a is Yes",
        "    2.2 Was it approved? required 2.2.1 Yes No",
        "      If 2.2 is Yes",
        "      2.2a Supply a copy required text",
        "    10.3 Who insures the loft? required text",
        "2.9 Services Are there solar panels? Yes No",
        "2.10 Is any work unfinished? true false",
        "# 10 Services",
        "",
        "10.1 Who supplies water? required if “Services” is given text",
        "10.2 Which fuels are used? gas oil",
        "10.3 Who insures the loft? is asked under 2.1a",
        "# Other fields",
        "Seller required text",
    ]


@pytest.mark.long
def test_a_term_leads_to_its_question_and_both_pages_of_an_object_tell_all(tmp_path, build):
    site = build(with_profile(tmp_path / "project", SURVEY_FORM, schema=SURVEY))
    form = f"../{site.address('short')}"
    assert f"{form}#q-2.2" in site.of(f"{NAMESPACE}works.loft.approval.yesNo").links
    for name in ("works.loft.approval", "class/works.loft.approval"):
        page = site.of(NAMESPACE + name)
        assert {f"{form}#q-2.2", f"{form}#q-2.2a"} <= {*page.links}
        assert "Constraints when loft.yesNo is Yes: required; a group of fields" in page.text
        assert "These rules apply only when loft.yesNo is Yes" in page.text
        assert "when approval.yesNo is Yes: required; text" in page.text


@pytest.mark.long
def test_a_flat_form_needs_no_objects(form_of):
    schema = obj(c=asked("Q10", "Last"), a=asked("Q2", "Pets?", YES_NO), b=asked("Q2a", "Which?"))
    schema |= {"if": obj(["a"], a={"const": "Yes"}), "then": {"required": ["b"]}}
    assert form_of(schema) == [
        "# Q2 Pets?",
        "Yes No",
        "  Q2a Which? text when Q2 is Yes: required",
        "# Q10 Last",
        "text",
    ]


@pytest.mark.long
def test_a_key_that_two_branches_word_differently_is_asked_in_each(form_of):
    branches = [
        obj(yesNo={"const": "No"}, why=asked("1b", "Why not?")),
        obj(["why"], yesNo={"const": "Yes"}, why=asked("1a", "Why?")),
    ]
    branches.append(obj(yesNo={"const": "Soon"}, why=asked("1c", "When?")))
    assert form_of(obj(sold=asked("1", "Sold?", obj(["yesNo"], yesNo=YES_NO) | {"oneOf": branches})))[2:] == [
        "  If 1 is Yes",
        "  1a Why? required text",
        "  If 1 is No",
        "  1b Why not? text",
        "  If 1 is Soon, which this form does not offer",
        "  1c When? text",
    ]


@pytest.mark.long
def test_sections_within_a_list_and_a_branch_say_so(form_of):
    rent = asked("B", "Rent", obj(sum=asked("B1.1", "How much?"), day=asked("B2", "When?")))
    lease = asked("A1", "Leased?", after_yes(terms=obj(rent=rent)))
    assert form_of(obj(homes=asked("A", "Homes", array(obj(lease=lease))))) == [
        "# A Homes",
        "a list",
        "  For each item",
        "  A1 Leased? Yes No required within lease",
        "# B Rent",
        "For each of “Homes”, if A1 is Yes",
        "",
        "B1.1 How much? text",
        "B2 When? text",
    ]


@pytest.mark.long
def test_definitions_are_asked_where_they_are_used_and_not_within_themselves(form_of):
    person = obj(name=asked("1a", "Name"), agent={"$ref": "#/$defs/Person", "title": "Agent", "ref": "1b"})
    schema = obj(seller=asked("1", "Seller", {"$ref": "#/$defs/Person"}))
    lines = form_of(schema | {"$defs": {"Person": person, "Spare": obj(note=asked("2", "Note"))}})
    assert [line.split()[:2] for line in lines if line][:3] == [["#", "1"], ["1a", "Name"], ["1b", "Agent"]]
    assert [sum(words in line for line in lines) for words in ("Name", "are on its own page", "# 2 Note")] == [2, 1, 1]


@pytest.mark.long
def test_a_form_with_no_numbers_follows_the_schema(form_of):
    schema = obj(pack=obj(roof=obj(tiles=TEXT, age=TEXT), walls=obj(brick=TEXT, paint=TEXT)))
    overlay = asks(pack=asks(roof={"required": ["age"]}, walls=asks(brick={"ref": "Walls/Material"})))
    assert form_of(schema, overlay) == [
        "# Roof",
        "",
        "  Age required text",
        "# Walls",
        "",
        "  Brick Walls/Material text",
    ]


@pytest.mark.long
def test_users_text_stays_text_and_anchors_stay_apart(tmp_path, build):
    markup = '"><script>alert(1)</script>'
    fields = {key: asked(number, markup) for key, number in enumerate(["1", "1", '1"><u>', "一", "二", 1.5, "x" * 300])}
    schema = obj(**{f"{markup}{key}": inner for key, inner in fields.items()})
    schema |= {
        "if": obj(**{f"{markup}0": {"const": markup}}),
        "then": obj(more=asked("1a", "More", {"enum": [markup]})),
    }
    site = build(with_profile(tmp_path / "project", {}, schema=schema))
    page = site.of("short")
    assert (site.faults(), page.tags.count("script"), "u" in page.tags) == ([], 1, False)
    assert sum(name.startswith("q-") for name in page.ids) == 8


@pytest.mark.long
def test_used_by_gives_the_path_of_each_property(tmp_path, build):
    schema = obj(**{key: obj(yesNo=YES_NO) for key in "abcde"})
    rows = [f"{key}.yesNo,{'other' if key == 'e' else 'answer'},,YesNo" for key in "abcde"]
    page = build(project(tmp_path, schema=schema, terms=term_map(*rows))).of(f"{NAMESPACE}YesNo")
    assert "Used by answer a.yesNo b.yesNo c.yesNo and 1 more other e.yesNo" in page.text


@pytest.mark.long
def test_links_lead_both_ways_when_the_form_and_a_term_are_split(tmp_path, build):
    fields = {f"k{n}": asked(f"{n // 50}.{n}", f"Question {n} " + "long " * 400) for n in range(450)}
    site = build(
        with_profile(tmp_path / "p", {}, schema=obj(**fields), terms=term_map(*(f"{k},note,," for k in fields)))
    )
    assert {name.partition("/")[0] for name in site.files if name.endswith("-2.html")} >= {"forms", "terms"}
    assert site.faults() == []


@pytest.mark.long
def test_a_very_large_question_is_split_and_its_parts_keep_their_condition(tmp_path, build):
    parts = {f"k{n}": asked(f"1.{n + 1}", f"Part {n} " + "long " * 300) for n in range(510)}
    site = build(with_profile(tmp_path / "p", {}, schema=obj(sold=asked("1", "Sold?", after_yes(**parts)))))
    last = max(name for name in site.files if name.startswith("forms/") and b'id="q-1.510"' in site.files[name])
    assert (last != site.address("short"), "If 1 is Yes" in site.page(last).text) == (True, True)
    assert f'"{last}#q-1.510"'.encode() in b"".join(v for k, v in site.files.items() if "assets/search-" in k)


@pytest.mark.long
def test_deep_and_much_used_definitions_end(tmp_path, build):
    deep = asked("1", "Innermost")
    for _ in range(100):
        deep = obj(part=deep)
    pairs = {f"D{n}": obj(**{k: asked(f"2.{n}", k, {"$ref": f"#/$defs/D{n + 1}"}) for k in "ab"}) for n in range(60)}
    schema = obj(deep=deep, wide={"$ref": "#/$defs/D0"}) | {"$defs": pairs | {"D60": TEXT}}
    site = build(with_profile(tmp_path / "project", {}, schema=schema))
    forms = b"".join(content for name, content in site.files.items() if name.startswith("forms/"))
    assert (site.faults(), b"Innermost" in forms, b">2.59<" in forms) == ([], True, True)


@pytest.mark.long
def test_any_schema_gives_a_form_that_loses_no_number(tmp_path, build):
    for seed in range(60):
        # Earlier drafts ignore what an overlay puts beside a `$ref`.
        generator = Generator(Random(seed), 2019 + seed % 2)
        schema = generator.root()
        overlay, _ = generator.overlay(schema)
        numbers = list(numbered(overlay, generator))
        site = build(with_profile(tmp_path / str(seed), overlay, schema=schema))
        assert site.faults() == [], seed
        sheets = b"".join(content for name, content in site.files.items() if name.startswith("forms/"))
        assert [number for number in numbers if number.encode() not in sheets] == [], seed


def numbered(overlay, generator):
    """Number the properties of an overlay, and yield the numbers."""
    for inner in filter(lambda inner: isinstance(inner, dict), overlay.get("properties", {}).values()):
        inner["ref"] = f"{generator.pick('123')}.{generator.random.randrange(100, 999)}"
        yield inner["ref"]
        yield from numbered(inner, generator)
    for inner in overlay.get("definitions", {}).values():
        yield from numbered(inner, generator)


def test_a_term_gives_the_wording_of_a_question_only_where_it_is_not_its_own(tmp_path, build):
    schema = obj(pond={**TEXT, "title": "Is there a pond?"}, shed={**TEXT, "title": "Shed"})
    overlay = asks(pond={"ref": "1"}, shed={"ref": "2", "title": "Is there a shed?"})
    site = build(with_profile(tmp_path / "project", overlay, schema=schema))
    mains = (main_of(site.files[site.address(NAMESPACE + key)]) for key in ("pond", "shed"))
    assert [main.all("asked")[0].text() for main in mains] == ["Asked as 1", "2 Is there a shed?"]
    assert site.address("short") in site.page("index.html").links
