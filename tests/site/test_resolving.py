"""IRIs on a host that only serves files. Browsers and Apache are in test_hosts.py."""

import json
import platform
import posixpath
import re
from urllib.parse import unquote

import pytest

from projects import NAMESPACE, TEXT, adopting, obj, project, record
from released_projects import at_version, released
from site_logs import adr, records_alone
from support import run, snapshot, write_tree


def led_to(site, path):
    """Return the page to which the folder of an IRI refreshes."""
    target = re.search(r'content="0; url=([^"]+)"', site.files[f"{unquote(path)}/index.html"].decode())[1]
    return posixpath.normpath(f"{path}/{target}")


def warnings(site):
    return re.findall(r"warning ([a-z-]+)", site.outcome.stderr)


def test_every_iri_of_the_worked_project_leads_to_its_page(worked):
    root, triples = "https://example.org/homes/", worked.files["homes.nt"].decode()
    typed = re.findall(rf"(?m)^<{root}(\S+)> \S+#type> \S+#(?:Class|\w+Property|Concept\w*)> ", triples)
    assert len(typed) > 100
    folders = {name: worked.files[f"{unquote(name)}/index.html"].decode() for name in typed}
    astray = [name for name, page in folders.items() if worked.address(root + name) not in page]
    assert (astray, led_to(worked, "Person")) == ([], worked.address(f"{root}Person"))
    assert led_to(worked, "version/1.0.0") == "index.html"
    assert led_to(worked, "graph/agent") == led_to(worked, "version/1.0.0/agent") == worked.address("agent")
    assert led_to(worked, "graph/profile/listing") == worked.address("listing")
    assert led_to(worked, "record/ODR-0002") == worked.address(f"{root}record/ODR-0002")


@pytest.mark.long
def test_each_release_has_its_page_and_its_frozen_bytes(tmp_path, build):
    released(tmp_path, "1.0.0", "colour", "fax")
    frozen = snapshot(released(tmp_path, "2.0.0", "colour", records=[record(title="No fax")]))
    site = build(at_version(tmp_path, "2.0.1", "colour", records=[record(title="No fax")]))
    assert site.faults() == []
    del frozen[".gitattributes"]
    assert {name: site.files[f"version/2.0.0/{name}"] for name in frozen} == frozen
    page, overview = site.page(led_to(site, "version/2.0.0")), site.page("index.html")
    assert "Breaking changes 1 fax t:fax Removed term removed Mentioned in ODR-0001 No fax" in page.text
    assert f"../{site.address(f'{NAMESPACE}record/ODR-0001')}" in page.links
    assert "Version 2.0.1 has not been released yet. Version 2.0.0 breaking Since 1.0.0: 1 breaking" in overview.text
    offered = {f"{folder}t.{suffix}" for folder in ("", "version/1.0.0/") for suffix in ("ttl", "nt", "rdf", "jsonld")}
    assert {*offered, "t-shapes.ttl", "t-context.jsonld", led_to(site, "version/1.0.0")} <= set(overview.links)


@pytest.mark.long
def test_a_term_that_only_a_release_has_leads_to_its_removal(tmp_path, build):
    released(tmp_path, "1.0.0", "colour", "fax", "telex")
    released(tmp_path, "2.0.0", "colour", "telex")
    released(tmp_path, "2.0.1", "colour", "telex")
    site = build(at_version(tmp_path, "3.0.0", "colour"))
    page, row = led_to(site, "fax").split("#")
    assert (page, led_to(site, "telex")) == (led_to(site, "version/2.0.0"), led_to(site, "version/2.0.1"))
    assert f'id="{row}"><div><b>fax</b>' in site.files[page].decode()
    assert (led_to(site, "colour"), site.faults()) == (site.address(f"{NAMESPACE}colour"), [])


@pytest.mark.long
def test_downloads_that_differ_from_the_release_of_their_version_get_a_warning(tmp_path, build):
    released(tmp_path, "1.0.0", "a")
    assert warnings(build(tmp_path)) == []
    assert warnings(build(at_version(tmp_path, "1.0.0", "b"))) == ["release-differs"]


@pytest.mark.long
def test_an_edited_release_is_not_published(tmp_path):
    write_tree(released(tmp_path, "1.0.0", "a"), {"t.ttl": ""})
    outcome = run("site", cwd=tmp_path)
    assert (outcome.status, "release-edited" in outcome.stderr, (tmp_path / "site").exists()) == (2, True, False)


@pytest.mark.long
def test_a_version_pattern_leads_to_the_release(tmp_path, build):
    file = at_version(tmp_path, "Spring 24", "a") / "odrgen.toml"
    file.write_text(file.read_text().replace("[inputs]", f'version-iri = "{NAMESPACE}v/{{version}}/"\n[inputs]'))
    run("release", "--apply", cwd=tmp_path)
    site = build(tmp_path)
    assert site.faults() == []
    assert f"Version IRI{NAMESPACE}v/Spring%2024/" in site.page(led_to(site, "v/Spring%2024")).text


@pytest.mark.long
def test_names_that_differ_only_in_case_share_one_page_that_offers_both(tmp_path, build):
    site = build(project(tmp_path, schema=obj(name=TEXT, Name=TEXT, terms=TEXT)))
    both = {site.address(f"{NAMESPACE}{name}") for name in ("name", "Name")}
    assert site.files["name/index.html"] == site.files.get("Name/index.html", site.files["name/index.html"])
    assert {link.removeprefix("../") for link in site.page("name/index.html").links} == both
    assert both < set(site.page("404.html").links)
    assert led_to(site, "terms") == site.address(f"{NAMESPACE}terms")


@pytest.mark.long
def test_a_name_with_an_escaped_slash_leads_to_its_page(tmp_path, build):
    site = build(project(tmp_path, schema=obj(**{"stop/station": TEXT})))
    assert led_to(site, "stop%2Fstation") == site.address(f"{NAMESPACE}stop%2Fstation")


@pytest.mark.long
def test_a_name_never_takes_the_place_of_a_file_or_leaves_the_folder(tmp_path, build):
    names = ["index.html", "T.ttl", "assets/site.css", "t.nt/x", "a/index.html", ".htaccess", "%2E%2E/up", "x" * 256]
    terms = " ".join(f"<{NAMESPACE}{name}> a owl:Class ." for name in [*names, "a"])
    site = build(adopting(tmp_path, f"t: a owl:Ontology . {terms}"))
    assert warnings(site) == ["site-iri-without-folder"]
    assert "no folder can stand for 8 IRIs" in site.outcome.stderr
    assert {site.address(NAMESPACE + name) for name in names} < set(site.page("404.html").links)
    assert (site.faults(), (tmp_path / "up").exists()) == ([], False)
    assert "Downloads" in site.page("index.html").text


@pytest.mark.long
def test_windows_goes_without_the_folders_that_it_cannot_hold(tmp_path, build, monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    site = build(project(tmp_path, schema=obj(con=TEXT, kept={"enum": ["a"]})))
    assert [name for name in site.files if ":" in name or name.startswith(("con/", "kept/"))] == ["kept/index.html"]
    assert warnings(site) == ["site-iri-without-folder"]
    assert site.address(f"{NAMESPACE}con") in site.page("404.html").links


@pytest.mark.long
def test_in_a_hash_namespace_each_fragment_is_a_link_on_the_overview(tmp_path, build):
    namespace = "https://example.org/t#"
    released(tmp_path, "1.0.0", "colour", "search", namespace=namespace)
    site = build(tmp_path)
    overview = site.files["index.html"].decode()
    assert site.faults() == []
    assert f'id="colour" href="{site.address(f"{namespace}colour")}"' in overview
    assert f'name="search" href="{site.address(f"{namespace}search")}"' in overview
    assert "Version 1.0.0" in site.page(led_to(site, "version/1.0.0")).text


def test_a_namespace_that_is_not_on_the_web_gets_only_the_downloads(tmp_path, build):
    site = build(at_version(tmp_path, "1.0.0", "a", namespace="urn:example:t:"))
    assert ("t.ttl" in site.files, [name for name in site.files if name.endswith("/index.html")]) == (True, [])


def test_users_text_has_no_meaning_in_the_server_rules(tmp_path, build):
    name = "x%0ARedirect%20$1%25%7BENV%7D%22(a)*"
    site = build(adopting(tmp_path, f"t: a owl:Ontology . <{NAMESPACE}{name}> a owl:Class ."))
    rules = site.files[".htaccess"].decode()
    assert r"RewriteRule ^(?:x\x0aRedirect\x20\x241\x25\x7bENV\x7d\x22\x28a\x29\x2a)/?$ " in rules
    assert "\nRedirect" not in rules


def test_a_teams_own_host_files_are_kept(tmp_path, build):
    mine = {".htaccess": b"Require valid-user", "404.html": b"mine"}
    write_tree(project(tmp_path, schema=obj(a=TEXT)) / "site", mine)
    site = build(tmp_path)
    assert mine.items() <= site.files.items()
    assert warnings(site) == ["site-foreign-file"] * 2


@pytest.mark.long
def test_a_download_is_replaced_only_while_it_is_the_sites_own(tmp_path):
    run("site", cwd=project(tmp_path, schema=obj(a=TEXT)))
    assert "t.jsonld" in run("site", "--json", cwd=project(tmp_path, schema=obj(b=TEXT))).json["written"]
    assert not (tmp_path / "site/a").exists()
    write_tree(tmp_path, {"site/t.jsonld": json.dumps("mine")})
    assert run("site", cwd=tmp_path).status == 2


@pytest.mark.long
def test_a_pattern_that_xml_cannot_hold_costs_nothing_and_a_text_costs_one_syntax(tmp_path, build):
    site = build(project(tmp_path, schema=obj(a={**TEXT, "pattern": "^[^\x01]$"})))
    assert ("t.rdf" in site.files, warnings(site)) == (True, [])
    site = build(project(tmp_path, schema=obj(a={**TEXT, "description": "\x01"})))
    assert ("t.rdf" in site.files, warnings(site), site.faults()) == (False, ["release-no-rdfxml"], [])


@pytest.mark.parametrize("folder", ["releases", "releases/site", "."])
def test_no_page_goes_among_the_releases(tmp_path, folder):
    outcome = run("site", "--output", folder, cwd=project(tmp_path, schema=obj(releases=TEXT)))
    assert (outcome.status, "site-misplaced" in outcome.stderr) == (2, True)


def deliberated(folder):
    options = "We chose.\n\n## Options\n\n- Mail\n- Fax"
    texts = [f"---\ndeciders: Zoë Ames\n---\n{adr('A', options)}", f"---\nconsulted: zoë ames, Ops\n---\n{adr('B')}"]
    return records_alone(folder, {f"ADR-{number}-a.md": text for number, text in enumerate(texts, 1)})


@pytest.mark.long
def test_an_agent_leads_to_the_records_that_name_it(tmp_path, build):
    site = build(deliberated(tmp_path))
    page, entry = led_to(site, "agent/zoë-ames").split("#")
    assert "Ops Consulted on ADR-2 B Zoë Ames Decided ADR-1 A Consulted on ADR-2 B" in site.page(page).text
    assert f'id="{entry}">Zoë Ames' in site.files[page].decode()
    assert f"../{page}#{entry}" in site.of(f"{NAMESPACE}record/ADR-2").links
    assert site.faults() == []


@pytest.mark.long
def test_an_option_leads_to_its_record_in_a_hash_namespace(tmp_path, build):
    settings = deliberated(tmp_path) / "odrgen.toml"
    settings.write_text(settings.read_text("utf-8").replace(NAMESPACE, "https://example.org/t#"), "utf-8")
    site = build(tmp_path)
    page = site.address("https://example.org/t#record/ADR-1")
    assert f'id="record/ADR-1:option:fax" href="{page}"' in site.files["index.html"].decode()
