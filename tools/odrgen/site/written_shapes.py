"""Finds the hand-written shapes that bear on each class and property, in the base and in each profile."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from odrgen.ontology.model.adopted import merged
from odrgen.rdf.graph import Graph
from odrgen.rdf.namespaces import SH
from odrgen.rdf.terms import Term, is_blank, is_iri
from odrgen.site.addresses import Ref, shape_id
from odrgen.site.catalogue import Catalogue
from odrgen.site.owl_words import OwlWords
from odrgen.site.shacl_words import ShaclWords, ShapeRow, ShapeView

_UNNAMED = Ref("an unnamed shape")


class ShapeSection(NamedTuple):
    """A shape as a page shows it."""

    shape: Ref
    """Its page or its name. The label is empty on its own page."""
    profile: Ref
    """The profile that has it. The label is empty for the base."""
    view: ShapeView
    id: str = ""

    def sort_key(self) -> tuple[Ref, list[Ref], list[Ref], list[ShapeRow]]:
        return self.shape, [self.view.targets or Ref("")], self.view.demands, self.view.rows


class WrittenShapes:
    """The hand-written shapes of the base or of one profile."""

    def __init__(self, catalogue: Catalogue, profile: str | None = None) -> None:
        self._catalogue, self._is_base = catalogue, profile is None
        self._profile = Ref("") if profile is None else catalogue.profile(profile)
        self._graph = graph = (
            catalogue.written if profile is None else merged(catalogue.ontology.profiles[profile].shapes)
        )
        self._words = ShaclWords(catalogue, OwlWords(catalogue, graph))
        self._by_target, self._by_path, self._owners = (
            _subjects(graph, p) for p in (SH.targetClass, SH.path, SH.property)
        )

    def own(self, term: Term) -> list[ShapeSection]:
        """Return the constraints of a term that is itself a shape."""
        if not any(predicate in SH for predicate, _ in self._graph.by_subject.get(term, ())):
            return []
        view = self._words.view(term, only_shacl=True)
        return [ShapeSection(Ref(""), self._profile, view)] if any(view) else []

    def on_class(self, term: Term) -> list[ShapeSection]:
        """Return the shapes that target a class."""
        sections = (self.section(shape) for shape in self._by_target.get(term, ()) if shape != term)
        return sorted(
            (section._replace(view=section.view._replace(targets=None)) for section in sections),
            key=ShapeSection.sort_key,
        )

    def on_property(self, term: Term) -> list[ShapeRow]:
        """Return a row for each shape whose path is a property. In place of that path it says where it applies."""
        rows = []
        for shape in self._by_path.get(term, ()):
            for owner in self._owners.get(shape) or [shape]:
                where = self._words.targets(owner) or self._name(owner)
                page = self._profile if self._profile.label else self._catalogue.terms.get(owner, Ref(""))
                rows.append(ShapeRow(where, self._words.row(shape).demands, page if page != where else Ref("")))
        return sorted(rows)

    def of_profile(self) -> list[ShapeSection]:
        """Return everything in a profile's files, but for what is shown inside the shape that has it."""
        inner = {value for _, _, value in self._graph if is_blank(value)}
        inner |= {shape for shape in self._owners if self._graph.objects(shape, SH.path)}
        return sorted(
            (self.section(shape) for shape in self._graph.by_subject if shape not in inner), key=ShapeSection.sort_key
        )

    def searchable(self) -> Iterator[Ref]:
        """Yield a search entry for each named shape of a profile, which leads to its part of the profile's page."""
        for shape in sorted(filter(is_iri, self._graph.by_subject)):
            if any(predicate in SH for predicate, _ in self._graph.by_subject[shape]):
                is_row = shape in self._owners and self._graph.objects(shape, SH.path)
                shown = min(self._owners[shape], key=lambda owner: (is_blank(owner), owner)) if is_row else shape
                has_section = is_iri(shown) and not (is_row and shown in self._owners)
                path = self._profile.path + (f"#{shape_id(shown)}" if has_section else "")
                name = self._catalogue.name(shape)
                yield Ref(name, path, "shape", name, f"In the form {self._profile.label}.")

    def section(self, shape: Term) -> ShapeSection:
        has_page = self._is_base and is_iri(shape)
        view = self._words.view(shape, only_shacl=has_page)
        return ShapeSection(self._name(shape), self._profile, view, shape_id(shape) if is_iri(shape) else "")

    def _name(self, shape: Term) -> Ref:
        if is_blank(shape):
            return _UNNAMED
        return self._catalogue.terms.get(shape) or Ref(self._catalogue.name(shape), kind="code")


def _subjects(graph: Graph, predicate: Term) -> dict[Term, list[Term]]:
    """Return the subjects of a predicate, by object."""
    subjects = defaultdict(list)
    for subject, value in graph.pairs(predicate):
        subjects[value].append(subject)
    return dict(subjects)
