import pytest

from profile_projects import with_profile
from projects import NAMESPACE, obj
from questionnaires import SURVEY, SURVEY_FORM

pytestmark = pytest.mark.long


@pytest.fixture(scope="module")
def survey(tmp_path_factory, build_once):
    return build_once(with_profile(tmp_path_factory.mktemp("survey"), SURVEY_FORM, schema=SURVEY))


def visit(browser, site, name):
    browser.get((site.folder / site.address(name)).as_uri())


def find(parent, selector):
    return parent.find_element("css selector", selector)


def texts(parent, selector):
    return [element.text for element in parent.find_elements("css selector", selector)]


def is_in_view(browser, element):
    """Return whether an element starts on the screen, below the bar at the top."""
    top, height = browser.execute_script("return [arguments[0].getBoundingClientRect().top, innerHeight]", element)
    return find(browser, "header").size["height"] <= top < height


def test_a_rule_names_the_field_of_each_condition(browser, survey):
    visit(browser, survey, f"{NAMESPACE}works.loft.approval.copy")
    assert texts(browser, "main > .rule") == [
        "when approval.yesNo is Yes: required; text",
        "all this only when loft.yesNo is Yes",
    ]
    find(browser, ".asked").click()
    cases = find(browser, ":target").find_elements("xpath", "ancestor::div[@class='branch']/p")
    assert [case.text.split() for case in cases] == [
        ["If", "2.1a", "is", "Yes", "loft.yesNo"],
        ["If", "2.2", "is", "Yes", "approval.yesNo"],
    ]


@pytest.mark.usefixtures("phone")
def test_a_form_is_read_from_its_contents_down_to_a_follow_up(browser, survey):
    visit(browser, survey, "short")
    assert [text.split("\n") for text in texts(browser, "#contents a")][:2] == [
        ["2", "Works to the house"],
        ["10", "Services"],
    ]
    assert texts(browser, "a.number") == ["2.1", "2.1a", "2.2", "2.2a", "10.3", "2.9", "2.10", "10.1", "10.2"]
    indents = [browser.find_element("id", f"q-{number}").location["x"] for number in ("2.1", "2.1a", "2.2", "2.2a")]
    assert indents == sorted(set(indents))
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    assert not is_in_view(browser, find(browser, "#section-10"))
    browser.find_element("partial link text", "Services").click()
    assert is_in_view(browser, find(browser, "#section-10"))


@pytest.mark.usefixtures("phone")
def test_the_term_of_an_answer_lands_on_its_question_which_leads_back(browser, survey):
    visit(browser, survey, f"{NAMESPACE}works.loft.approval.yesNo")
    browser.find_element("link text", "2.2.1 Was it approved?").click()
    question = find(browser, ":target")
    assert is_in_view(browser, question)
    assert (find(question, ".wording").text, texts(question, ".answer li")) == (
        "Was it approved? required",
        ["Yes", "No"],
    )
    find(question, ".key").click()
    assert texts(browser, ".asked") == ["2.2 Was it approved?", "2.2.1 Was it approved?", "2.2a Supply a copy"]


@pytest.mark.usefixtures("phone")
def test_used_by_shows_paths(browser, survey):
    visit(browser, survey, f"{NAMESPACE}works.loft.yesNo")
    browser.find_element("xpath", "//dt[.='Values from']/../dd//a").click()
    users = browser.find_element("xpath", "//dt[.='Used by']/../dd")
    assert texts(users, "code") == ["services.solar.yesNo", "works.loft.approval.yesNo", "works.loft.yesNo"]


@pytest.mark.usefixtures("phone")
def test_a_long_number_stays_on_one_line(browser, tmp_path, build):
    schema = obj(a={"ref": "A1", "title": "Short"}, b={"ref": "A13.5.1.3", "title": "Long"})
    visit(browser, build(with_profile(tmp_path / "project", {}, schema=obj(part=schema))), "short")
    assert find(browser, "[id='q-A13.5.1.3'] a.number").size["height"] < 30


@pytest.mark.parametrize(
    ("query", "anchor"),
    [("short 2.2a", "q-2.2a"), ("supply a copy?", "q-2.2a"), ("2.2.1", "q-2.2"), ("10.3", "q-10.3")],
)
@pytest.mark.usefixtures("phone")
def test_search_lands_on_a_nested_question(browser, survey, query, anchor):
    browser.get((survey.folder / "index.html").as_uri())
    find(browser, "#search").send_keys(query)
    find(browser, "#result-0").click()
    question = find(browser, ":target")
    assert (question.get_attribute("id"), is_in_view(browser, question)) == (anchor, True)
