"""Prepares the page of each class, property, scheme, concept, individual, glossary entry and named shape."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

from markupsafe import Markup

from odrgen.base.memory import Memo
from odrgen.base.unicode import casefold
from odrgen.ontology.explain.uses import users_by_term
from odrgen.ontology.model.adopted import DESCRIPTIONS
from odrgen.ontology.model.names import capitalised, spaced
from odrgen.ontology.output.corpus import Corpus
from odrgen.ontology.output.layout import Part
from odrgen.rdf.namespaces import DCT, ODR, OWL, RDF, RDFS, SCHEMA, SH, SKOS, XSD
from odrgen.rdf.serialiser.turtle import TurtleWriter
from odrgen.rdf.terms import Term, iri_value
from odrgen.site.addresses import Ref
from odrgen.site.catalogue import Catalogue
from odrgen.site.conditions import TYPE_WORDS
from odrgen.site.demand_words import sentence
from odrgen.site.diagrams import Diagram, Neighbour, neighbourhood
from odrgen.site.headings import HEADINGS, REVERSED
from odrgen.site.linked_words import abridged, phrase
from odrgen.site.place_sections import PlaceSections
from odrgen.site.renderer import rendered
from odrgen.site.rules import ProfileDemand, Rules, Variant
from odrgen.site.written_facts import WrittenFacts

_TURTLE_LETTERS, _MOST_PATHS = 40_000, 3
_TOLD_IN_WORDS = (XSD.string, XSD.boolean, XSD.integer, XSD.decimal, XSD.date, XSD.dateTime, RDFS.Literal)
_SHOWN_ELSEWHERE = frozenset(
    {RDF.type, RDFS.isDefinedBy, DCT.source, OWL.deprecated, SKOS.topConceptOf, SH.property, SH.prefixes}
)


class PropertyRow(NamedTuple):
    """A property as a page shows it: its range, its base constraints and those of each profile."""

    ref: Ref
    holds: list[Ref]
    sentences: list[str]
    variants: list[Variant]
    profiles: list[ProfileDemand]


class PropertyList(NamedTuple):
    """The rendered rows of a class's own properties, or of those that it has from the superclass `owner`."""

    owner: Ref | None
    length: int
    html: Markup


class TermPages:
    """Collects what the page of a term shows."""

    def __init__(self, corpus: Corpus, catalogue: Catalogue, rules: Rules) -> None:
        self._catalogue, self._rules, self._ontology = catalogue, rules, corpus.ontology
        self.places = PlaceSections(catalogue, rules)
        self.written = WrittenFacts(catalogue)
        self._constrained_on: dict[Term, list[Term]] = defaultdict(list)
        """The hand-written properties that records constrain on each class."""
        for term in (term for term in self._ontology.terms.values() if term.is_adopted):
            for target in term.rule.targets if term.rule else ():
                self._constrained_on[target].append(term.iri)
        self._rows = Memo[Term, list[PropertyList]](lambda held: list(self._properties(held)))
        """For each class, its rows, which the page of the property that holds it shows too."""
        self._blocks = TurtleWriter(corpus.prefixes, blank_nodes="nest").render(catalogue.graph).blocks
        self._shapes = users_by_term(corpus.graphs(Part.shapes), corpus.prefixes)

    def template_values(self, term: Term) -> dict[str, Any]:
        """Return the values for the template of a term's page."""
        catalogue, declared = self._catalogue, self._ontology.decision_on(term)
        kind, sourced, shape = (
            catalogue.terms[term].kind,
            self._ontology.terms.get(term),
            self._ontology.shapes.get(term),
        )
        identity, ufo = (sourced.identity, sourced.ufo) if sourced else (None, None)
        adopted, is_written = self._ontology.adoption.terms.get(term), term in catalogue.written.by_subject
        if is_written or term in catalogue.outside:
            texts = catalogue.wording(term, DESCRIPTIONS)
        else:
            texts = catalogue.texts(term, SKOS.definition, RDFS.comment)
        wording = [text for text in texts if text != identity]
        shown = {*wording, identity, catalogue.terms[term].label, f"UFO category: {ufo}"}
        resolution = sourced.meaning.resolution if sourced else None
        is_outside, retirement = term in catalogue.outside, self._ontology.retirements.get(term)
        cited = adopted.decided_by if adopted else None
        decisions = (
            ("Use decided by" if is_outside else "Decided by", declared),
            ("Cites", cited if cited and declared and cited.record is not declared.record else None),
            ("Meaning settled by", resolution),
        )
        sources = catalogue.graph.objects(term, DCT.source)
        return {
            **self.written.template_values(term),
            "iri": iri_value(term),
            "trail": self._trail(term),
            "is_outside": is_outside,
            "retirement": retirement,
            "retired_by": retirement and catalogue.decision(retirement.by),
            "replacements": catalogue.refs(retirement.replacements if retirement else ()),
            "wording": wording,
            "identity": identity,
            "ufo": ufo,
            "decisions": [(how, catalogue.decision(decision)) for how, decision in decisions if decision],
            "facts": [(heading, refs) for heading, refs in self._facts(term, shown) if refs],
            "meaning": sourced.meaning if sourced else None,
            "sources": self.written.values(DCT.source, sources)
            if is_written
            else catalogue.refs(catalogue.values(term, DCT.source)),
            "diagram": self._diagram(term) if kind == "class" else None,
            **self._constraints(term),
            "concepts": self._concepts(term),
            "sections": self.places.of(term),
            "shape": shape,
            "shape_paths": [(path, sentence(path.constraints, path.severity)) for path in shape.paths] if shape else [],
            "turtle": self._turtle(term),
        }

    def _constraints(self, term: Term) -> dict[str, Any]:
        """Return the rules for a term's own value and for its fields.

        A key that holds an object has a property and a class, and each of the two pages shows both halves.
        """
        kind, is_shared = self._catalogue.terms[term].kind, term in self._catalogue.uses.places
        holder = term if kind == "class" else self._class_at(term) if kind == "property" else None
        has_demands = kind == "property" or (kind == "class" and not is_shared)
        demands = self._row(term, None) if has_demands else None
        if demands and kind == "class" and demands.sentences == [TYPE_WORDS["object"]]:
            demands = demands._replace(sentences=[])
        return {
            "demands": demands,
            "properties": self._rows[holder] if holder else [],
            "holder": self._catalogue.terms[holder] if holder and holder != term else None,
            "within": self._rules.within(holder) if holder else "",
            "is_scoped": is_shared and self._rules.is_scoped(term),
        }

    def _class_at(self, term: Term) -> Term | None:
        """Return the class of a property's objects, if the two describe the same one place."""
        terms = self._ontology.terms
        places = terms[term].places if term in terms else ()
        classes = self._ontology.bindings.innermost_classes(places[0]) if len(places) == 1 else ()
        return next((held for held in classes if held in terms and terms[held].places == places), None)

    def _concepts(self, scheme: Term) -> list[Ref]:
        catalogue = self._catalogue
        concepts = catalogue.referrers(SKOS.inScheme, scheme)
        if scheme not in catalogue.written.by_subject:
            return catalogue.refs(concepts)
        at_top = (*catalogue.referrers(SKOS.topConceptOf, scheme), *catalogue.values(scheme, SKOS.hasTopConcept))
        return catalogue.by_label(sorted({*concepts, *at_top}))

    def _trail(self, term: Term) -> tuple[Ref, ...]:
        """Return a term's breadcrumbs: its module, then its scheme or the classes that contain it."""
        catalogue, sourced = self._catalogue, self._ontology.terms.get(term)
        above = [scheme for scheme in catalogue.values(term, SKOS.inScheme) if scheme != catalogue.glossary]
        above = [scheme for scheme in above if catalogue.ref(scheme).path][:1]
        place = sourced.places[0].parent if sourced and len(sourced.places) == 1 and not sourced.declared else None
        while place:
            above[:0] = self._ontology.bindings.innermost_classes(place)[:1]
            place = place.parent
        module = catalogue.module_of(term)
        return *([catalogue.module(module)] if module else []), *catalogue.refs(above)

    def _facts(self, term: Term, shown: set[str | None]) -> Iterator[tuple[str, list[Ref]]]:
        """Yield a heading and values for each of a term's relations, leaving out the wording in `shown`."""
        catalogue = self._catalogue
        is_written = term in catalogue.written.by_subject
        yield from self.written.facts(term, shown) if is_written else self._generated_facts(term, shown)
        yield "Used by", self._users(term)
        if sourced := self._ontology.terms.get(term):
            paths = sorted({catalogue.paths[place] for place in sourced.places if not sourced.is_shared})
            yield "In documents at", [Ref(path, kind="code") for path in paths]
            yield "Only in forms", [catalogue.profile(name) for name in sorted(sourced.profiles)]
            if sourced.is_adopted:
                yield "Constrained on", catalogue.refs(sourced.rule.targets if sourced.rule else ())
                yield HEADINGS[ODR.valueScheme], catalogue.refs(sourced.schemes)

    def _generated_facts(self, term: Term, shown: set[str | None]) -> Iterator[tuple[str, list[Ref]]]:
        catalogue = self._catalogue
        listed = catalogue.by_label if term in catalogue.uses.places else catalogue.refs
        predicates = {predicate for predicate, _ in catalogue.graph.by_subject[term]} - _SHOWN_ELSEWHERE
        if term in self._ontology.retirements:
            predicates -= {DCT.isReplacedBy, SKOS.changeNote}
        for predicate in [*(p for p in HEADINGS if p in predicates), *sorted(predicates - HEADINGS.keys())]:
            refs = listed(catalogue.values(term, predicate))
            heading = HEADINGS.get(predicate) or capitalised(spaced(catalogue.name(predicate).rpartition(":")[2]))
            is_wording = predicate in (RDFS.label, RDFS.comment, SKOS.prefLabel, SKOS.definition, SKOS.scopeNote)
            yield heading, [ref for ref in refs if not (is_wording and ref.label in shown)]
        for heading, links in REVERSED.items():
            if others := [other for link in links for other in catalogue.referrers(link, term)]:
                yield heading, listed(others)

    def _users(self, scheme: Term) -> list[Ref]:
        """Return the properties that take a scheme's values, each with its paths, since many share a label."""
        catalogue, users = self._catalogue, []
        for term in catalogue.referrers(ODR.valueScheme, scheme):
            places = self._ontology.terms[term].places if term in self._ontology.terms else ()
            schemes = ((place, self._ontology.scheme_at.get(place)) for place in places)
            taking = [place for place, taken in schemes if taken and taken.iri == scheme] or places
            paths = sorted(catalogue.paths[place] for place in taking)
            more = [Ref(f"and {len(paths) - _MOST_PATHS} more", kind="path")] if paths[_MOST_PATHS:] else []
            users.append(
                (paths, phrase(catalogue.terms[term], *(Ref(p, kind="path") for p in paths[:_MOST_PATHS]), *more))
            )
        return [user for _, user in sorted(users)]

    def _properties(self, term: Term) -> Iterator[PropertyList]:
        """Yield the rows of a class's own properties, then those of each superclass with that class."""
        classes = [term]
        for owner in classes:
            classes += [parent for parent in self._catalogue.parents(owner) if parent not in classes]
            if properties := self._properties_of(owner):
                html = Markup(rendered("properties", rows=[self._row(p, owner) for p in properties]))
                yield PropertyList(None if owner == term else self._catalogue.ref(owner), len(properties), html)

    def _properties_of(self, term: Term) -> list[Term]:
        """Return the properties that are used on this class, in the schema's order where they have one."""
        catalogue, sourced = self._catalogue, self._ontology.terms.get(term)
        properties = [link for p in (RDFS.domain, SCHEMA.domainIncludes) for link in catalogue.referrers(p, term)]
        properties += [*catalogue.uses.properties_on(term), *self._constrained_on.get(term, ())]
        places = (slot for place in sourced.places for slot in place.slots.values()) if sourced else ()
        in_schema_order = (self._ontology.bindings.slots[place].predicate for place in places)
        known = set(properties)
        return list(dict.fromkeys([*(predicate for predicate in in_schema_order if predicate in known), *properties]))

    def _row(self, term: Term, owner: Term | None) -> PropertyRow:
        catalogue, sentences = self._catalogue, self._rules.sentences(term, owner)
        ranges = self._held(term, owner) if owner else []
        variants = self._rules.variants(term, owner)
        has_slots = term in self._ontology.terms and self._ontology.terms[term].places
        holds = catalogue.refs(range_ for range_ in ranges if not (has_slots and range_ in _TOLD_IN_WORDS))
        if owner and not has_slots and term in catalogue.written.by_subject:
            stated = [value for p in (RDFS.range, SCHEMA.rangeIncludes) for value in catalogue.graph.objects(term, p)]
            holds = self.written.values(RDFS.range, stated)
        ref = catalogue.terms[term]
        if owner and (description := self.places.description(catalogue.uses.slots_on(owner, term))):
            ref = ref._replace(summary=abridged(description))
        return PropertyRow(ref, holds, sentences, variants, self._rules.by_profiles(term, owner))

    def _held(self, term: Term, owner: Term) -> list[Term]:
        """Return a property's ranges and schemes: for a shared one, only those at the places of the class `owner`."""
        catalogue = self._catalogue
        if slots := catalogue.uses.slots_on(owner, term):
            return catalogue.uses.held_at(slots) or catalogue.values(term, RDFS.range)
        return [*catalogue.ranges(term), *catalogue.values(term, ODR.valueScheme)]

    def _diagram(self, term: Term) -> Diagram | None:
        catalogue = self._catalogue
        links = (link for p in (RDFS.range, SCHEMA.rangeIncludes) for link in catalogue.referrers(p, term))
        holders = catalogue.uses.holders(term)
        at_places = {link for _, link in holders}
        # Most classes that have a shared property hold something else in it.
        holders += [(owner, link) for link in links if link not in at_places for owner in catalogue.domains(link)]
        incoming = [Neighbour(catalogue.ref(owner), self._caption(link, term)) for owner, link in holders]
        outgoing = [
            Neighbour(catalogue.terms[held], self._caption(link, held))
            for link in self._properties_of(term)
            for held in self._held(link, term)
            if held in catalogue.terms and (catalogue.terms[held].kind != "scheme" or held in catalogue.ranges(link))
        ]
        subclasses, parents = catalogue.referrers(RDFS.subClassOf, term), catalogue.parents(term)
        incoming[:0] = [Neighbour(ref, "subclass", "kind") for ref in catalogue.refs(subclasses)]
        outgoing[:0] = [Neighbour(ref, "superclass", "kind") for ref in catalogue.refs(parents)]
        return neighbourhood(Neighbour(catalogue.terms[term], "class"), incoming, outgoing)

    def _caption(self, link: Term, held: Term) -> str:
        """Return the label of a property, or its key where that label would only repeat that of the class it holds."""
        label, sourced = self._catalogue.terms[link].label, self._ontology.terms.get(link)
        is_repeated = casefold(label) == casefold(self._catalogue.terms[held].label)
        return sourced.places[0].key if is_repeated and sourced and len(sourced.places) == 1 else label

    def _turtle(self, term: Term) -> str:
        """Return the Turtle of a term and of the shapes that describe it, cut at a limit."""
        sourced = self._ontology.terms.get(term)
        shapes = {*self._shapes.get(term, ()), *self._catalogue.graph.objects(term, SH.property)}
        shapes |= {self._ontology.names.shape(place.name) for place in sourced.places} if sourced else set()
        subjects = (*({term} - self._catalogue.outside), *sorted(shapes - {term}))
        text = "\n".join(self._blocks[subject].text for subject in subjects if subject in self._blocks)
        if len(text) <= _TURTLE_LETTERS:
            return text.rstrip()
        return text[:_TURTLE_LETTERS].rpartition("\n")[0] + "\n# The rest is in the ontology's files."
