import pytest

from projects import NAMESPACE, TEXT, obj, project
from site_logs import MERMAID, SVG, adr, png, records_alone

pytestmark = pytest.mark.long

HOMES = "https://example.org/homes/"
FILLER = "It was weighed at length. " * 20
QUEUE = """---
status: accepted
date: 2024-02-01
deciders: Platform team, Billing team
---

# Send invoices through a queue

## Considered Options

- A nightly batch
- A queue

## Decision Outcome

Chosen option: "A queue", because invoices must leave within a minute.

![The flow](flow.png) ![A mark](mark.svg)

3. Publish
4. Consume

<details>
<summary>Measurements</summary>

### Delay

The median is four seconds.

</details>

"""
LOG = {
    "0003-backups.md": adr("Backups", "Keep backups on tape.", "Superseded by [15](0015-storage.md)"),
    "0004-network.md": adr("Network", "Use one subnet.", "Partly superseded by [15](0015-storage.md)"),
    "0015-storage.md": adr(
        "Storage of backups", f"Use disks.\n\n## Consequences\n\n{FILLER} A cold café restores slowly."
    ),
    "0115-restore.md": adr("Drills", "Restores are cold, and slowly tried. See ADR-0015. We use C++.", "Pending"),
    "0020-queue.md": QUEUE + MERMAID,
    "flow.png": png(1200, 300),
    "mark.svg": SVG,
}


@pytest.fixture(scope="module")
def log(tmp_path_factory, build_once):
    return build_once(records_alone(tmp_path_factory.mktemp("log"), LOG))


@pytest.fixture(scope="module")
def forms(tmp_path_factory, build_once):
    def asking(**questions):
        return obj(garden=obj(**{key: {"ref": ref, "title": title} for key, (ref, title) in questions.items()}))

    overlays = {
        "ta6.json": asking(
            weed=("7.8", "Is the garden free of knotweed?"), shed=("17.8", "Shed"), pond=("7.81", "Pond")
        ),
        "ta7.json": asking(shed=("7.8", "Who owns the shed?")),
    }
    settings = "".join(f'[profiles.{name[:3]}]\noverlays = ["{name}"]\nquestion-key = "ref"\n' for name in overlays)
    schema = obj(
        garden=obj(weed=TEXT, shed=TEXT, pond=TEXT),
        sheds=obj(roof=TEXT),
        plots={"type": "array", "items": obj(area=TEXT)},
    )
    return build_once(project(tmp_path_factory.mktemp("forms"), schema=schema, settings=settings, files=overlays))


def visit(browser, site, name="index.html"):
    browser.get((site.folder / name).as_uri())


def visit_record(browser, log, number):
    visit(browser, log, log.address(f"{NAMESPACE}record/adr:{number}"))


def find(browser, selector):
    return browser.find_element("css selector", selector)


def texts(browser, selector):
    return browser.execute_script(
        "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector
    )


def wait(browser, condition):
    from selenium.webdriver.support.wait import WebDriverWait

    WebDriverWait(browser, 30, 0.05).until(lambda _: condition())


def search(browser, query):
    """Type a query, and return the name of each result."""
    find(browser, "#search").clear()
    find(browser, "#search").send_keys(query)
    wait(browser, lambda: texts(browser, "#notice") != ["Searching…"])
    return texts(browser, "#results .id")


def is_on_screen(browser, element):
    script = """const box = arguments[0].getBoundingClientRect();
        return [box.left, box.top, innerWidth - box.right, innerHeight - box.bottom]"""
    return element.is_displayed() and min(browser.execute_script(script, element)) >= 0


def test_search_finds_a_term_by_its_iri_name_or_path(browser, worked, forms):
    visit(browser, worked)
    for query in (f"{HOMES}Person", f"<{HOMES}Person>", "homes:Person"):
        assert search(browser, query)[0] == "homes:Person", query
    assert search(browser, "participants[].person.email")[0] == "homes:email · participants[].person.email"
    visit(browser, forms)
    for query in (f"{NAMESPACE}garden.shed", "garden.shed", "$.garden.shed", "/garden/shed"):
        assert search(browser, query)[0] == "t:garden.shed", query
    for query in ("plots[].area", "$.plots[2].area", "/plots/2/area"):
        assert search(browser, query)[0].startswith("t:plots.area"), query
    assert search(browser, f"{NAMESPACE}sheds")[0] == "t:sheds"
    assert search(browser, f"{NAMESPACE}class/sheds")[0].startswith("t-class:sheds")


def test_the_class_and_the_property_of_one_key_are_one_result(browser, tmp_path, build):
    visit(browser, build(project(tmp_path / "project", schema=obj(garden=obj(shed=obj(roof=TEXT) | {"title": "Hut"})))))
    assert search(browser, "hut") == ["t-class:garden.shed"]
    assert search(browser, "t:garden.shed")[0] == "t:garden.shed"


def test_search_finds_a_form_and_its_sections(browser, forms):
    visit(browser, forms)
    assert search(browser, "section 7") == ["ta6 section 7", "ta7 section 7"]
    assert search(browser, "TA6 section 17") == ["ta6 section 17"]
    assert (search(browser, "ta6")[0], texts(browser, "#results .tag")[0]) == ("ta6", "form")


def test_search_finds_a_question_by_its_number_or_wording(browser, forms):
    visit(browser, forms)
    assert (
        search(browser, "7.8") == search(browser, "question 7.8") == search(browser, "Q7.8") == ["ta6 7.8", "ta7 7.8"]
    )
    assert search(browser, "ta7 7.8") == ["ta7 7.8"]
    assert search(browser, "Who owns the shed?") == search(browser, "who owns the shed") == ["ta7 7.8"]
    assert search(browser, "free of knotweed?") == search(browser, "TA6 7.8") == ["ta6 7.8"]
    find(browser, "#result-0").click()
    assert "Is the garden free of knotweed?" in find(browser, ":target").text


def test_search_finds_a_record_by_its_id_or_a_phrase(browser, log):
    visit(browser, log)
    for query in ("ADR-0015", "adr 15", "ADR15", "0015", "0015-storage.md"):
        assert search(browser, query)[0] == "0015", query
    assert search(browser, "C++") == ["0115"]
    assert search(browser, "billing team") == ["0020"]
    assert sorted(search(browser, "restores slowly")) == ["0015", "0115"]
    assert search(browser, '"slowly restores"') == []
    assert texts(browser, "#notice") == ["Nothing found."]
    assert search(browser, "“cafe restores slowly”") == ["0015"]
    assert texts(browser, "#result-0 .passage mark") == ["café restores slowly"]
    assert find(browser, "#result-0").get_attribute("href").endswith("#s-consequences")


def test_a_superseded_record_ranks_lower_and_shows_its_status(browser, log):
    visit(browser, log)
    assert search(browser, "backups") == ["0015", "0003"]
    assert texts(browser, "#results .status") == ["accepted", "superseded"]
    assert search(browser, "ADR-3")[0] == "0003"


def test_search_says_that_its_index_is_missing_and_tries_again(browser, tmp_path, build):
    site = build(records_alone(tmp_path, {"0001-a.md": adr("Tape")}))
    index = site.folder / "assets/search-1.js"
    visit(browser, site)
    index.unlink()
    assert search(browser, "tape") == []
    assert find(browser, "#notice").text == "The search index did not load. Trying again…"
    index.write_text("// Something else.")
    button = find(browser, "#notice button")
    index.write_bytes(site.files["assets/search-1.js"])
    button.click()
    assert (find(browser, "#result-0 b").text, texts(browser, "#notice")) == ("Tape", [""])

    visit(browser, site)
    index.unlink()
    search(browser, "tape")
    index.write_bytes(site.files["assets/search-1.js"])
    assert find(browser, "#result-0 b").text == "Tape"
    assert all("search-1.js" in entry["message"] for entry in browser.get_log("browser"))


def test_a_record_shows_its_pictures_numbers_and_folds(browser, log):
    visit_record(browser, log, "0020")
    widths = browser.execute_script("return [...document.images].map(image => image.naturalWidth)")
    assert (widths[:2], browser.title.startswith("Send invoices")) == ([1200, 40], True)
    assert find(browser, "main ol").get_property("start") == 3
    assert ("details>" in find(browser, "main").text, find(browser, ".fold p").is_displayed()) == (False, False)
    find(browser, ".fold summary").click()
    assert find(browser, ".fold p").text == "The median is four seconds."
    find(browser, ".fold summary").click()
    search(browser, "median")
    find(browser, "#result-0").click()
    wait(browser, lambda: find(browser, ".fold p").is_displayed())
    assert not find(browser, "#found").is_displayed()


def test_mermaid_is_a_picture_with_its_source_folded_below(browser, log):
    pytest.importorskip("merman", reason="the mermaid extra is not installed")
    visit_record(browser, log, "0020")
    picture = find(browser, "p:has(+ .source) img")
    assert picture.get_property("naturalWidth") > 0
    assert picture.size["width"] > 4 * picture.size["height"] > 0
    assert not find(browser, ".source pre").is_displayed()


def test_decided_by_lands_on_the_words_and_declarations_lead_back(browser, worked):
    words = "Each person has an identifier that nobody else has."
    visit(browser, worked, worked.address(f"{HOMES}Person"))
    assert find(browser, ".decision blockquote").text.startswith(words)
    find(browser, ".decision a").click()
    paragraph = find(browser, ":target + h2 + p")
    assert (paragraph.text.startswith(words), is_on_screen(browser, paragraph)) == (True, True)
    assert "[class.Person]" not in find(browser, "main").text
    find(browser, ".declarations").find_element("link text", "Organisation").click()
    assert find(browser, ".page-term h1").text == "Organisation"


def test_a_count_leads_to_the_records_of_that_status_and_on_to_the_replacement(browser, log):
    visit(browser, log)
    browser.find_element("link text", "1 partly superseded").click()
    assert texts(browser, ".record > .id") == ["0004"]
    assert find(browser, ".successors").text == "Partly superseded by 0015 Storage of backups"
    for text, ids in (("1 other", ["0115"]), ("2 accepted", ["0015", "0020"]), ("1 superseded", ["0003"])):
        browser.find_element("link text", text).click()
        assert (texts(browser, ".record > .id"), texts(browser, ".filters [aria-current]")) == (ids, [text])
    find(browser, ".successors a").click()
    assert find(browser, ".page-record h1").text == "Storage of backups"


def test_a_record_opens_with_who_decided_and_the_options(browser, log):
    visit_record(browser, log, "0020")
    assert find(browser, ".fact").text == "Deciders\nPlatform team, Billing team"
    assert texts(browser, ".options li") == ["A nightly batch", "A queue chosen"]


def test_on_a_phone_results_are_whole(browser, phone, log):
    visit(browser, log)
    search(browser, "cold cafe")
    assert all(is_on_screen(browser, find(browser, f"#result-0 {part}")) for part in ("b", ".status", "mark"))
    passage = find(browser, "#result-0 .passage")
    assert passage.size["height"] > 30
    assert passage.get_property("scrollWidth") <= passage.get_property("clientWidth")
    browser.execute_script("document.activeElement.blur()")
    assert passage.is_displayed()


def test_on_a_phone_diagrams_are_whole_and_legible(browser, phone, worked):
    measure = """return [...document.querySelectorAll("figure text")].map(text => text.getBoundingClientRect())
        .filter(box => box.width).map(box => [box.left >= 0 && box.right <= innerWidth, box.height >= 10])"""
    pages = [worked.address(f"{HOMES}{name}") for name in ("Sale", "record/ODR-0005")]
    for name in ("index.html", "browse/decision-graph.html", *pages):
        visit(browser, worked, name)
        assert set(map(tuple, browser.execute_script(measure))) == {(True, True)}, name


def test_on_a_phone_a_picture_fits_and_can_be_enlarged(browser, phone, log):
    visit_record(browser, log, "0020")
    assert browser.execute_script("return document.documentElement.scrollWidth") <= 360
    find(browser, "img.shrunk").click()
    assert find(browser, "dialog img").size["width"] == 1200
    find(browser, "dialog button").click()
    wait(browser, lambda: not texts(browser, "dialog"))


def test_a_long_list_has_a_pager_at_its_top_and_search_spans_its_files(browser, phone, tmp_path, build):
    rows = "".join(f"Word {number:04},{'A sound with a meaning. ' * 12}\n" for number in range(2200))
    site = build(project(tmp_path, glossary=f"term,definition\n{rows}"))
    visit(browser, site, "browse/glossary.html")
    following = find(browser, ".sheets [rel=next]")
    assert is_on_screen(browser, following)
    following.click()
    assert find(browser, ".sheets:has([rel=prev]) span").text == "Page 2 of 2"
    assert "assets/search-2.js" in site.files
    assert len(search(browser, "word")) == 30
    find(browser, "#more").click()
    assert (len(texts(browser, "#results a")), find(browser, "#more").text) == (60, "Show more of the 2200 results")
