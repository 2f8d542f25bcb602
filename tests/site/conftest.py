import hashlib
import os
import posixpath
import re
import shutil
from html.parser import HTMLParser
from urllib.parse import unquote

import pytest

from odrgen.site.addresses import FOLDERS
from support import REPOSITORY, run, snapshot

FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync --window-size=1280,900"
)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.ids, self.attributes, self._texts = [], [], [], set(), []
        self.feed(html)
        self.text = " ".join("".join(self._texts).split())

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes |= {name for name, _ in attributes}
        self.links += [value for name, value in attributes if name in ("href", "src")]
        self.ids += [value for name, value in attributes if name == "id"]

    def handle_data(self, data):
        self._texts.append(data)


class Site:
    def __init__(self, project, folder, *options):
        self.outcome = run("--project", project, "site", "--output", folder, *options)
        assert self.outcome.status == 0, self.outcome.stderr
        self.folder, self.files = folder, snapshot(folder)

    def page(self, name):
        return Page(self.files[name].decode())

    def address(self, iri):
        digest = hashlib.sha256(iri.encode()).hexdigest()[:12]
        (name,) = (name for name in self.files if name.endswith(f"{digest}.html"))
        return name

    def of(self, iri):
        return self.page(self.address(iri))

    def faults(self):
        """Links that lead nowhere, repeated ids, files that are too large and names that are not portable."""
        pages = {name: self.page(name) for name in self.files if name.endswith(".html")}
        # Downloads and the folders of IRIs have the names and sizes that the ontology gives them.
        own = [name for name in self.files if name.partition("/")[0] in FOLDERS and not name.endswith("/index.html")]
        found = [name for name in {*own, *pages} if len(self.files[name]) > 1_000_000]
        found += [name for name in own if not re.fullmatch(r"[a-z0-9./-]{1,64}", name)]
        found += [name for name, page in pages.items() if len(set(page.ids)) < len(page.ids)]
        for name, page in pages.items():
            # Links start from the address, in which a `%2F` is no step, though it makes a folder on the disk.
            asked = re.search(r'data-path="/([^"]*)"', self.files[name].decode()) if "/" in name else None
            folder = asked[1] if asked else posixpath.dirname(name)
            for link in (
                link
                for link in dict.fromkeys(page.links)
                if not re.match("https?://|mailto:|data:image/", link, re.IGNORECASE)
            ):
                path, _, fragment = link.partition("#")
                target = posixpath.normpath(posixpath.join(folder, unquote(path))) if path else name
                if target not in self.files or (fragment and unquote(fragment) not in pages[target].ids):
                    found.append(f"{name}: {link}")
        return found


@pytest.fixture
def build(tmp_path):
    return lambda project, *options: Site(project, tmp_path / "site", *options)


@pytest.fixture(scope="session")
def build_once(tmp_path_factory):
    return lambda project: Site(project, tmp_path_factory.mktemp("built") / "site")


@pytest.fixture(scope="session")
def worked(tmp_path_factory):
    return Site(REPOSITORY / "source", tmp_path_factory.mktemp("worked") / "docs")


@pytest.fixture(scope="module")
def chromium():
    program, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (program and driver):
        pytest.skip("chromium and chromedriver are not both on the PATH")
    from selenium import webdriver

    options = webdriver.ChromeOptions()
    options.binary_location = program
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in FLAGS.split() + ["--no-sandbox"] * is_root:
        options.add_argument(flag)
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser:
        browser.implicitly_wait(20)
        yield browser


@pytest.fixture
def browser(chromium):
    yield chromium
    chromium.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    chromium.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})
    assert chromium.get_log("browser") == []


@pytest.fixture
def phone(browser):
    """Makes the browser as small as a phone."""
    size = {"width": 360, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
