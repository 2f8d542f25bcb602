import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

pytestmark = pytest.mark.long

HOMES = "https://example.org/homes/"


@pytest.fixture(params=["disk", "sub-path"])
def root(request, worked):
    if request.param == "disk":
        yield worked.folder.as_uri()
        return
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=worked.folder.parent)
    ) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}/{worked.folder.name}"
        server.shutdown()


def find(browser, selector):
    return browser.find_element("css selector", selector)


def press(browser, *keys):
    browser.switch_to.active_element.send_keys(*keys)


def test_search_by_keyboard_then_follow_a_term_to_its_decision(browser, root, worked):
    from selenium.webdriver import Keys

    browser.get(f"{root}/index.html")
    press(browser, "/")
    press(browser, "person")
    assert find(browser, "#result-0[aria-selected=true] b").text == "Person"
    press(browser, Keys.ARROW_DOWN)
    assert find(browser, "[aria-selected=true]").get_attribute("id") == "result-1"
    press(browser, Keys.ESCAPE)
    assert not find(browser, "#results").is_displayed()
    press(browser, "/")
    press(browser, "person", Keys.ARROW_DOWN, Keys.ARROW_UP, Keys.ENTER)
    find(browser, ".decision a").click()
    assert find(browser, ".page-record .meta .id").text == "ODR-0002"
    assert browser.current_url.startswith(f"{root}/{worked.address(f'{HOMES}record/ODR-0002')}#")


def test_the_theme_switches_and_is_remembered(browser, root):
    def background():
        return find(browser, "body").value_of_css_property("background-color")

    browser.get(f"{root}/index.html")
    before = background()
    find(browser, "#theme").click()
    browser.get(f"{root}/browse/classes.html")
    assert background() != before


def test_pointing_at_a_record_fades_the_arcs_of_the_others(browser, worked):
    from selenium.webdriver import ActionChains

    browser.get((worked.folder / "browse/decision-graph.html").as_uri())
    ActionChains(browser).move_to_element(find(browser, "figure a circle")).perform()
    kept = browser.find_elements("css selector", ".wide [data-ends]:not(.faded)")
    assert kept
    assert all("0" in arc.get_attribute("data-ends").split() for arc in kept)


def test_no_page_is_wider_than_a_phone(browser, phone, worked):
    details = [worked.address(name) for name in (f"{HOMES}Home", f"{HOMES}record/ODR-0005", "listing")]
    for name in ["index.html", *details, *(name for name in worked.files if name.startswith("browse/"))]:
        browser.get((worked.folder / name).as_uri())
        assert browser.execute_script("return document.documentElement.scrollWidth") <= 360, name


def test_it_reads_without_scripts(browser, worked):
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    browser.get((worked.folder / "index.html").as_uri())
    assert not find(browser, "#search").is_displayed()
    for text in ("Classes", "Person"):
        browser.find_element("link text", text).click()
    assert find(browser, ".lead").text == "A human being."
