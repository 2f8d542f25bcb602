"""IRIs as clients meet them: a browser on hosts that only serve files, and any client on Apache."""

import http.client
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import quote, urlsplit

import pytest

from projects import NAMESPACE, record
from released_projects import at_version, released
from support import write_tree

pytestmark = pytest.mark.long

APACHE, MODULES = Path("/usr/sbin/apache2"), Path("/usr/lib/apache2/modules")
HASH = "https://example.org/t#"
ODD_VERSION = "été $1 %1 ${x} #2"
KEYS = ("colour", "name", "Name", "search", "main", "terms", "a.b", "größe", "is it?", "100%", ".hidden")
NAMES = ("colour", "name", "Name", "terms", "a%2Eb", "größe", "is%20it%3F", "100%25", "class/Document")
RULES = '[class.Loan]\ndefinition = "A loan."\n[shape.Any]\ntarget = "Loan"\nsparql = "SELECT $this { }"'
BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"


def published(folder, build_once, namespace):
    parts = {"records": [record(RULES, module="desk")], "namespace": namespace}
    released(folder, "1.0.0", *KEYS, "fax", **parts)
    released(folder, ODD_VERSION, *KEYS, **parts)
    return build_once(at_version(folder, "1.1.0", *KEYS, **parts))


@pytest.fixture(scope="module")
def slash_site(tmp_path_factory, build_once):
    return published(tmp_path_factory.mktemp("slash"), build_once, NAMESPACE)


@pytest.fixture(scope="module")
def hash_site(tmp_path_factory, build_once):
    return published(tmp_path_factory.mktemp("hash"), build_once, HASH)


class PlainHost(SimpleHTTPRequestHandler):
    """Redirects a folder's address to the one with `/`, as most hosts do."""

    def log_message(self, *_):
        pass


class SlashlessHost(PlainHost):
    """Serves a folder's index at the address without `/`, ignores case, and has 404.html for what is missing."""

    def translate_path(self, path):
        wanted = super().translate_path(path).lower()
        files = {str(file).lower(): file for file in Path(self.directory).rglob("*") if file.is_file()}
        return str(files.get(wanted) or files.get(f"{wanted}/index.html") or Path(self.directory, "site/404.html"))


@contextmanager
def serving(site, host):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(host, directory=site.folder.parent)) as server:
        threading.Thread(target=server.serve_forever).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/site"
        finally:
            server.shutdown()


def landing(browser, root, rest):
    """Open an address, and return that of the page with a menu at which the browser ends."""
    browser.get("about:blank")
    browser.get(root + rest)
    browser.find_element("css selector", "main:not(.page-overview)")
    return browser.current_url.removeprefix(f"{root}/")


@pytest.mark.parametrize("host", [PlainHost, SlashlessHost])
def test_a_browser_gets_from_each_iri_to_its_page(chromium, slash_site, host):
    names = [*NAMES, *["%2Ehidden"] * (host is SlashlessHost)]
    expected = {name: slash_site.address(NAMESPACE + name) for name in names}
    expected["version/1.0.0"] = slash_site.address("1.0.0")
    expected["record/ODR-0001#decision"] = slash_site.address(f"{NAMESPACE}record/ODR-0001") + "#s-decision"
    with serving(slash_site, host) as root:
        assert {name: landing(chromium, root, f"/{name}") for name in expected} == expected
    chromium.get_log("browser")


def test_a_browser_gets_from_a_fragment_to_its_page(chromium, hash_site):
    expected = {name: hash_site.address(HASH + name) for name in (*NAMES, "search", "main")}
    with serving(hash_site, PlainHost) as root:
        assert {name: landing(chromium, root, f"#{name}") for name in expected} == expected
        chromium.get(f"{root}/")
        chromium.execute_script("document.querySelector('.skip').click()")
        chromium.execute_async_script("setTimeout(arguments[0], 200)")
        assert chromium.current_url == f"{root}/#main"
    chromium.get_log("browser")


def test_without_scripts_a_term_still_leads_to_its_page(browser, slash_site):
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    with serving(slash_site, PlainHost) as root:
        assert landing(browser, root, "/colour") == slash_site.address(f"{NAMESPACE}colour")
    browser.get_log("browser")


class Apache:
    def __init__(self, port):
        self.port = port

    def get(self, path, accept=None):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=20)
        connection.request("GET", quote(path, safe="/%:"), headers={} if accept is None else {"Accept": accept})
        with connection.getresponse() as response:
            response.body = response.read()
        connection.close()
        return response

    def see_other(self, path, accept):
        """Return where a path redirects to, having checked that something is there."""
        response = self.get(path, accept)
        assert (response.status, response.getheader("Vary")) == (303, "Accept"), path
        target = urlsplit(response.getheader("Location"))
        assert (target.netloc, self.get(target.path, accept).status) == (f"127.0.0.1:{self.port}", 200), target
        return target.path


@pytest.fixture(scope="module")
def apache(slash_site, hash_site):
    """Serves one site deep under the document root, and the other through an alias."""
    if not APACHE.is_file():
        pytest.skip("Debian's apache2 is not installed")
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    # Started by root, Apache reads as another user, to whom pytest's folders are closed.
    with tempfile.TemporaryDirectory() as name:
        home = Path(name)
        home.chmod(0o755)
        shutil.copytree(slash_site.folder, home / "www/ns/t")
        shutil.copytree(hash_site.folder, home / "elsewhere")
        modules = ("mpm_event", "authz_core", "alias", "dir", "headers", "mime", "rewrite")
        lines = [f"LoadModule {module}_module {MODULES}/mod_{module}.so" for module in modules]
        lines += [f"ServerRoot {home}", "ServerName 127.0.0.1", f"Listen 127.0.0.1:{port}", "PidFile pid"]
        lines += ["ErrorLog errors", "DefaultRuntimeDir .", "TypesConfig types", f"DocumentRoot {home}/www"]
        lines += [f"Alias /hash {home}/elsewhere", f"<Directory {home}>", "AllowOverride FileInfo", "</Directory>"]
        lines += ["User #65534", "Group #65534"] * (os.geteuid() == 0)
        write_tree(home, {"httpd.conf": "\n".join([*lines, ""]), "types": "text/html html\n"})
        with subprocess.Popen([APACHE, "-X", "-f", home / "httpd.conf"], start_new_session=True) as process:
            try:
                while process.poll() is None and not (home / "pid").exists():
                    time.sleep(0.05)
                assert process.poll() is None
                yield Apache(port)
            finally:
                process.kill()


@pytest.mark.parametrize(
    ("accept", "file"),
    [
        ("text/turtle", "t.ttl"),
        ("application/n-triples", "t.nt"),
        ("Application/RDF+XML", "t.rdf"),
        ('application/ld+json;profile="http://www.w3.org/ns/json-ld#expanded"', "t.jsonld"),
        ("text/html;q=0.5, text/turtle", "t.ttl"),
        ("text/turtle; q=0.8, application/ld+json; charset=utf-8; q=0.9, text/html;q=0.1", "t.jsonld"),
        ("text/turtle;q=0, application/n-triples;q=0.01", "t.nt"),
        ("text/turtle;q=1.0,application/rdf+xml", "t.ttl"),
        ("*/*", "t.rdf"),
        (None, "t.rdf"),
    ],
)
def test_apache_sends_programs_to_the_syntax_that_they_prefer(apache, accept, file):
    assert [apache.see_other(path, accept) for path in ("/ns/t/", "/ns/t/colour")] == [f"/ns/t/{file}"] * 2
    assert apache.see_other("/ns/t/version/1.0.0", accept) == f"/ns/t/version/1.0.0/{file}"
    assert apache.see_other("/hash/", accept) == f"/hash/{file}"


def test_apache_answers_for_every_kind_of_name(apache, slash_site):
    for name in NAMES:
        assert apache.see_other(f"/ns/t/{name}", "text/turtle") == "/ns/t/t.ttl"
        page = apache.get(apache.see_other(f"/ns/t/{name}", BROWSER), BROWSER).body.decode()
        assert slash_site.address(NAMESPACE + name) in page
    assert apache.see_other("/ns/t/%2Ehidden", BROWSER) == f"/ns/t/{slash_site.address(f'{NAMESPACE}%2Ehidden')}"
    assert [apache.get("/ns/t/nothing", accept).status for accept in (BROWSER, "text/turtle")] == [404, 404]


@pytest.mark.parametrize(
    ("path", "file"),
    [
        ("graph/desk", "graphs/t-desk.ttl"),
        ("version/1.0.0/desk", "version/1.0.0/graphs/t-desk.ttl"),
        ("version/1.1.0", "t.jsonld"),
        ("fax", "version/1.0.0/t.jsonld"),
        ("Any", "graphs/t-desk-shapes.ttl"),
        ("record/ODR-0001", "graphs/t-decisions.ttl"),
        (f"version/{quote(ODD_VERSION)}", f"version/{ODD_VERSION}/t.jsonld"),
    ],
)
def test_apache_sends_each_iri_to_the_file_that_describes_it(apache, slash_site, path, file):
    assert apache.get(apache.see_other(f"/ns/t/{path}", "application/ld+json")).body == slash_site.files[file]


def test_apache_serves_files_as_they_are_and_the_overview_to_people(apache, hash_site):
    types = {"t.ttl": "text/turtle", "t.nt": "application/n-triples", "t.rdf": "application/rdf+xml"}
    for name, media_type in (types | {"t.jsonld": "application/ld+json"}).items():
        assert apache.get(f"/hash/{name}", BROWSER).getheader("Content-Type") == f"{media_type}; charset=utf-8"
    assert apache.get(f"/hash/{hash_site.address(f'{HASH}colour')}", "text/turtle").status == 200
    assert apache.get("/hash", "text/turtle").getheader("Location").endswith("/hash/")
    overview = apache.get("/hash/", BROWSER)
    assert (overview.body, overview.getheader("Vary")) == (hash_site.files["index.html"], "Accept")
