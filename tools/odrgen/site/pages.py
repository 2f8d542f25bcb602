"""Builds every page of the site, and its menu. A part that the project lacks gets no page and no menu entry."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from odrgen.base import unicode
from odrgen.base.diagnostics import Problems, counted
from odrgen.base.memory import deep_recursion
from odrgen.ontology.output.corpus import Corpus
from odrgen.rdf.namespaces import SH, SKOS
from odrgen.rdf.terms import Term, iri_value
from odrgen.site.addresses import Ref, listing
from odrgen.site.catalogue import Catalogue
from odrgen.site.diagrams import Diagram, Neighbour, module_map
from odrgen.site.hosting import hosted, release_pages
from odrgen.site.people_page import PEOPLE, participants
from odrgen.site.pictures import Pictures
from odrgen.site.publication import Publication
from odrgen.site.record_pages import RecordPages, by_register
from odrgen.site.renderer import HOME, Renderer
from odrgen.site.rules import Rules
from odrgen.site.search_entries import question_entries, record_entries, term_entries
from odrgen.site.search_index import SearchEntry, search_files
from odrgen.site.term_pages import TermPages

_MOST_IN_MENU, _LATEST = 12, 6


def _list_page(label: str, summary: str) -> Ref:
    return Ref(label, listing(label.lower().replace(" ", "-")), summary=summary)


_TERM_LISTS = {
    "class": _list_page("Classes", "The kinds of thing that data describes."),
    "property": _list_page("Properties", "What can be said of each thing."),
    "scheme": _list_page("Schemes", "The lists of values that are allowed."),
    "shape": _list_page("Shapes", "The rules that records lay down for data."),
    "individual": _list_page("Individuals", "The particular things that the ontology names."),
    "resource": _list_page("Other resources", "What the hand-written files speak of, and give no type."),
    "glossary entry": _list_page("Glossary", "The words of the field, as agreed."),
}
_OUTSIDE = _list_page("Outside terms", "The terms of other vocabularies that data uses.")
_CONCEPTS = _list_page("Concepts", "The concepts that are in none of this ontology's schemes.")
_UNNAMED = _list_page("Other statements", "The hand-written axioms and shapes that have no name.")
_PROFILES = _list_page("Forms", "What each form asks, and what it demands.")
_RECORDS = _list_page("Records", "What was decided, and why.")
_GRAPH = _list_page("Decision graph", "How the decisions build on and replace each other.")
_TIMELINE = _list_page("Timeline", "The decisions by date, newest first.")
_NOUNS = {page: kind for kind, page in _TERM_LISTS.items()}
_NOUNS |= {_CONCEPTS: "loose concept"}
_NOUNS |= {_OUTSIDE: "outside term", _PROFILES: "form", _RECORDS: "record", _GRAPH: "link", _TIMELINE: "year"}


def _noun(page: Ref, count: int) -> str:
    noun = _NOUNS[page]
    if count == 1:
        return noun
    return f"{noun[:-1]}ies" if noun.endswith("y") else f"{noun}es" if noun.endswith("s") else f"{noun}s"


def site_files(corpus: Corpus, problems: Problems, *, is_preview: bool = False) -> dict[str, bytes]:
    """Return the content of every file of the site, by its path. Warnings go to `problems`."""
    return _Site(corpus, problems, is_preview).files()


class _Site:
    def __init__(self, corpus: Corpus, problems: Problems, is_preview: bool) -> None:
        self._ontology, self._catalogue = corpus.ontology, Catalogue(corpus)
        self._pictures = Pictures(corpus.project.root, problems)
        self._rules, self._records = Rules(self._catalogue), RecordPages(self._catalogue, self._pictures)
        self._people = participants(zip(self._records.records, self._records.refs, strict=True))
        self._terms = TermPages(corpus, self._catalogue, self._rules)
        self._modules = {name: self._in_module(name) for name in self._ontology.modules}
        lists = {page: self._listed(kind) for kind, page in _TERM_LISTS.items()}
        self._loose = self._loose_concepts()
        lists[_CONCEPTS] = self._catalogue.by_label(sorted(self._loose))
        lists[_OUTSIDE] = self._catalogue.by_label(sorted(self._catalogue.outside))
        lists[_PROFILES] = [self._profile_ref(name) for name in self._rules.forms]
        self._lists = {page: refs for page, refs in lists.items() if refs}
        self._renderer = Renderer(corpus.project, self._menu(), is_preview=is_preview)
        self._publication, self._problems = Publication(corpus, self._catalogue, problems), problems

    def files(self) -> dict[str, bytes]:
        release_pages(self._renderer, self._publication)
        return hosted(self._pages(), self._renderer, self._publication, self._ontology.names.documents, self._problems)

    def _pages(self) -> dict[str, bytes]:
        page, catalogue, written = self._renderer.page, self._catalogue, self._terms.written
        if catalogue.uses.places:
            self._renderer.add_styles("places.css")
        if self._rules.forms:
            self._renderer.add_styles("forms.css")
        self._overview()
        self._decisions()
        for ref, members in self._lists.items():
            page("list", self._summarised(ref), ref.path, groups=[("", members)], header=None)
        for name, groups in self._modules.items():
            page("list", ref := catalogue.module(name), ref.path, groups=groups, header=self._header(name))
        if written.axioms or written.unnamed_shapes:
            page("unnamed", _UNNAMED, _UNNAMED.path, axioms=written.axioms, shapes=written.unnamed_shapes)
        for term, ref in catalogue.terms.items():
            above = _TERM_LISTS.get(ref.kind, _TERM_LISTS["scheme"])
            above = _TERM_LISTS["glossary entry"] if term == catalogue.glossary else above
            above = _CONCEPTS if term in self._loose else above
            above = _OUTSIDE if term in catalogue.outside else above
            page(
                "term",
                ref,
                above.path,
                above=above if above in self._lists else None,
                **self._terms.template_values(term),
            )
        for name, form in self._rules.forms.items():
            shapes = written.profiles[name].of_profile() if name in written.profiles else []
            values = {"form": form, "profile": self._ontology.profiles[name], "shapes": shapes}
            with deep_recursion():
                page("form", self._profile_ref(name), _PROFILES.path, **values)
        self._renderer.follow_splits()
        index = search_files(self._searchable(), self._ontology.names)
        return self._renderer.files | self._pictures.files | index

    def _menu(self) -> list[tuple[str, list[Ref]]]:
        records, written = self._records, self._terms.written
        contents = {_RECORDS: records.records, _GRAPH: records.ties, _TIMELINE: any(r.date for r in records.records)}
        contents[PEOPLE] = self._people
        modules = [self._catalogue.module(name) for name in self._modules]
        groups = {
            "": [Ref("Overview", HOME)],
            "Ontology": [*self._lists, *([_UNNAMED] if written.axioms or written.unnamed_shapes else [])],
            "Decisions": [page for page, content in contents.items() if content],
            "Modules": modules if len(modules) <= _MOST_IN_MENU else [],
        }
        return [(heading, refs) for heading, refs in groups.items() if refs]

    def _overview(self) -> None:
        records, root = self._records, self._root()
        counts = {page: len(refs) for page, refs in self._lists.items()}
        counts |= {_RECORDS: len(records.refs), _GRAPH: len(records.ties)}
        if not self._lists:
            counts[_TIMELINE] = sum(bool(year) for year, _ in records.timeline())
        self._renderer.page(
            "overview",
            Ref("Overview", HOME),
            HOME,
            cards=[(self._summarised(page), count, _noun(page, count)) for page, count in counts.items() if count],
            modules=[self._catalogue.module(name) for name in self._modules],
            map=self._module_map(),
            forms=self._lists.get(_PROFILES, []),
            root=root and self._catalogue.terms[root],
            root_diagram=root and self._terms.template_values(root)["diagram"],
            statuses=records.by_status(),
            latest=[listed for _, members in records.timeline() for listed in members][:_LATEST],
            all_records=_RECORDS,
            header=self._header(None),
            publication=self._publication,
            has_terms=bool(self._lists),
        )

    def _summarised(self, page: Ref) -> Ref:
        """Return a list's page with a summary that is true of this project, whose shapes may be hand-written."""
        is_written = page == _TERM_LISTS["shape"] and self._ontology.adoption.files
        return page._replace(summary="The rules that data must meet.") if is_written else page

    def _header(self, module: str | None) -> dict[str, Any] | None:
        """Return what the hand-written files of a module, or of no module, say of themselves."""
        written, files = self._terms.written, [file for file in self._ontology.adoption.files if file.module == module]
        facts = [("Written in", [Ref(file.name, kind="code") for file in files])]
        headers = sorted({file.header for file in files if file.header})
        for header in headers:
            facts += [("IRI", [Ref(iri_value(header), kind="code")]), *written.stated(header).items()]
        translations = [language for header in headers for language in written.translations(header)]
        return {"facts": facts, "translations": translations} if files else None

    def _loose_concepts(self) -> set[Term]:
        """Return the hand-written concepts that no scheme's page lists."""
        catalogue = self._catalogue

        def is_listed(term: Term) -> bool:
            schemes = (scheme for p in (SKOS.inScheme, SKOS.topConceptOf) for scheme in catalogue.values(term, p))
            return any(map(catalogue.terms.__contains__, schemes)) or bool(
                catalogue.referrers(SKOS.hasTopConcept, term)
            )

        return {term for term in catalogue.of_kind("concept") if catalogue.file_of(term) and not is_listed(term)}

    def _decisions(self) -> None:
        page, records = self._renderer.page, self._records
        for number, ref in enumerate(records.refs):
            turns = records.refs[number - 1] if number else None, next(iter(records.refs[number + 1 :]), None)
            page("record", ref, _RECORDS.path, above=_RECORDS, turns=turns, **records.template_values(number))
        statuses = records.by_status()
        for ref, members in [(_RECORDS, records.listed), *statuses] if statuses else ():
            values = {"groups": by_register(members), "statuses": statuses, "all_records": _RECORDS}
            page("records", ref, _RECORDS.path, is_timeline=False, **values)
        if any(record.date for record in records.records):
            page("records", _TIMELINE, _TIMELINE.path, groups=records.timeline(), is_timeline=True)
        if self._people:
            page("people", PEOPLE, PEOPLE.path, people=self._people)
        if records.ties:
            alone = len(records.refs) - len({end for tie in records.ties for end in (tie.source, tie.target)})
            kinds = dict.fromkeys(tie.kind for tie in records.ties)
            page("graph", _GRAPH, _GRAPH.path, panels=list(records.panels()), kinds=kinds, alone=alone)

    def _listed(self, kind: str) -> list[Ref]:
        """Return the terms of one kind, by label. Generated classes and properties come last, in the order of paths."""
        catalogue, retired = self._catalogue, self._ontology.retirements

        def order(term: Term) -> tuple[bool, str]:
            is_named = term in self._ontology.declared or term in catalogue.uses.places or term in retired
            is_named = is_named or term in catalogue.written.by_subject
            is_by_path = kind in ("class", "property") and not is_named
            return is_by_path, "" if is_by_path else unicode.casefold(catalogue.terms[term].label)

        own = (term for term in catalogue.of_kind(kind) if term != catalogue.glossary and term not in catalogue.outside)
        return catalogue.refs(sorted(own, key=order))

    def _profile_ref(self, name: str) -> Ref:
        summary, profile = self._rules.forms[name].summary(), self._ontology.profiles[name]
        if profile.shapes:
            summary = f"{summary} It also has hand-written shapes." if profile.overlays else "Hand-written shapes."
        return self._catalogue.profile(name)._replace(summary=summary)

    def _in_module(self, name: str) -> list[tuple[str, list[Ref]]]:
        catalogue, records = self._catalogue, self._records
        terms = [term for term in catalogue.terms if catalogue.module_of(term) == name]
        refs, written = catalogue.refs(terms), catalogue.refs(filter(catalogue.file_of, terms))
        groups = [(page.label, [ref for ref in refs if ref.kind == kind]) for kind, page in _TERM_LISTS.items()]
        groups.append((_CONCEPTS.label, [ref for ref in written if ref.kind == "concept"]))
        record_refs = [ref for record, ref in zip(records.records, records.refs, strict=True) if record.module == name]
        return [(heading, members) for heading, members in (*groups, (_RECORDS.label, record_refs)) if members]

    def _module_map(self) -> Diagram | None:
        catalogue, links = self._catalogue, Counter[tuple[str, str]]()
        for term in catalogue.terms:
            if source := catalogue.module_of(term):
                classes = [*catalogue.parents(term), *catalogue.values(term, SH.targetClass)]
                used = map(catalogue.module_of, (*classes, *catalogue.domains(term), *catalogue.ranges(term)))
                links.update((source, target) for target in used if target and target != source)
        sizes = {
            name: sum(ref.kind != "record" for _, refs in groups for ref in refs)
            for name, groups in self._modules.items()
        }
        largest = sorted(sizes, key=lambda name: -sizes[name])
        modules = [Neighbour(catalogue.module(name), counted(sizes[name], "term")) for name in largest]
        return module_map(modules, links) if modules else None

    def _root(self) -> Term | None:
        """Return the class of a whole document, if it has a page."""
        classes = self._ontology.bindings.innermost_classes(self._ontology.places.root)
        return next((term for term in classes if term in self._catalogue.terms), None)

    def _searchable(self) -> Iterator[SearchEntry]:
        catalogue, located = self._catalogue, self._renderer.located
        yield from record_entries(self._records, catalogue, located)
        yield from term_entries(catalogue)
        yield from question_entries(self._rules, located)
        for shapes in self._terms.written.profiles.values():
            yield from (SearchEntry(located(ref)) for ref in shapes.searchable())
        yield from (SearchEntry(located(ref), (), [("", text)]) for ref, text in self._terms.places.searchable())
        yield from (SearchEntry(ref._replace(name=ref.label)) for ref in self._lists.get(_PROFILES, ()))
        yield from map(SearchEntry, map(catalogue.module, self._modules))
