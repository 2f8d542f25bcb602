"""Makes the terms of hand-written files known to the rest of term sourcing, and adds what other inputs say of them."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import replace
from pathlib import PurePosixPath
from urllib.parse import unquote

from odrgen.base.codes.input_codes import AdoptionCode
from odrgen.base.unicode import casefold, is_digit
from odrgen.ontology.inputs.ontology_files import main_header, namespace_of, versions_in
from odrgen.ontology.inputs.project_inputs import Inputs
from odrgen.ontology.model.adopted import DEFINITIONS, LABELS, AdoptedTerm, Adoption, kind_by_types, local_name
from odrgen.ontology.model.freezing import frozen
from odrgen.ontology.model.ontology_terms import Links
from odrgen.ontology.model.provenance import DecisionLog, Declaration
from odrgen.ontology.term_sourcing.context import Context
from odrgen.ontology.term_sourcing.graph_sorting import kinds_of_subjects, sort_files
from odrgen.ontology.term_sourcing.source_claims import Sources
from odrgen.project.project_file import ProjectFile
from odrgen.rdf.graph import union
from odrgen.rdf.namespaces import DCT, OWL, RDF, RDFS, SH, SKOS
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term, boolean, iri_value, is_blank, is_iri, is_literal, literal, literal_parts
from odrgen.records.reading.record import Record


def adopt(inputs: Inputs) -> Adoption:
    """Return the project's hand-written and imported RDF, as it stands."""
    files, kinds = inputs.ontologies, kinds_of_subjects(inputs.ontologies)
    main = main_header(files, inputs.project.ontology.namespace)
    record_modules = sorted({record.module for record in inputs.records if record.module})
    adopted = sort_files(files, kinds, main, record_modules)
    headers = {header for file in files for header in file.headers}
    terms: dict[Term, AdoptedTerm] = {}
    for file, sorted_file in zip(files, adopted, strict=True):
        # Modules often restate the type of a term that another describes, so the fullest description is its home.
        for subject, pairs in file.graph.by_subject.items():
            is_term = subject in kinds and is_iri(subject) and (subject not in headers or kinds[subject] == "scheme")
            if is_term and (subject not in terms or len(pairs) > len(terms[subject].file.about(subject))):
                terms[subject] = AdoptedTerm(subject, kinds[subject], sorted_file)
    imported = union(file.graph for file in inputs.imports).by_subject
    statements = frozen({subject: tuple(pairs) for subject, pairs in imported.items()})
    paths = {
        iri: file.path
        for file in inputs.imports
        for header in file.headers[:1]
        for iri in (header, *filter(is_iri, file.graph.objects(header, OWL.versionIRI)))
    }
    return Adoption(
        adopted, frozen(terms), statements, frozen(paths), frozenset(filter(None, map(namespace_of, inputs.imports)))
    )


def stated_headers(adoption: Adoption) -> dict[str | None, Term]:
    """Return the IRI that a file gives the whole ontology, under None, and each module's."""
    headers: dict[str | None, Term] = {}
    for home in ("foundation", "classes", "vocabularies", "shapes", "annotations"):
        for file in adoption.files:
            is_here = (RDF.type, OWL.Ontology) in file.graphs.get(home, {}).get(file.header or "", ())
            if file.header and is_here and (file.module or home == "foundation"):
                headers.setdefault(file.module, file.header)
    return headers


def finish_adoption(
    context: Context, sources: Sources, replaced: Mapping[Term, Links], drafted: Collection[Term]
) -> Adoption:
    """Link each adopted term to the record that it cites, translate it, and retire it if a record does.

    `drafted` are the classes and properties, whose own terms state their retirement.
    """
    adoption, records = context.adoption, _CitedRecords(context.in_force.log)
    translations = _translations(context, sources)
    terms = dict(adoption.terms)
    cited = (
        (subject, value)
        for file in (adoption.files if context.in_force.log.records else ())
        for statements in file.graphs.values()
        for subject, pairs in statements.items()
        for predicate, value in pairs
        if predicate == DCT.source and subject in terms
    )
    for subject, value in sorted(cited):
        if not terms[subject].decided_by and (declaration := records.declaration(subject, value)):
            terms[subject] = replace(terms[subject], decided_by=declaration)
    for iri in (translations.keys() | (replaced.keys() - set(drafted))) & terms.keys():
        added = [*translations.get(iri, ())]
        if iri not in drafted:
            added += replaced.get(iri, ())
            marks = [OWL.deprecated, *([SH.deactivated] if terms[iri].kind == "shape" else [])]
            added += [(mark, boolean(True)) for mark in marks if iri in context.changes]
        terms[iri] = replace(terms[iri], added=tuple(added))
    return replace(adoption, terms=frozen(terms))


def _translations(context: Context, sources: Sources) -> dict[Term, Links]:
    """Return the glossary's labels and definitions for each adopted term, in the languages that the term lacks."""
    adoption, language = context.adoption, context.language
    if not sources.has_glossary:
        return {}
    speller = Speller(context.references.readable_prefixes)
    spelt = {iri: (speller.spell(iri)[0], iri_value(iri), local_name(iri)) for iri in adoption.terms}
    exact = {name for names in spelt.values() for name in names}
    translations = {}
    for iri, term in adoption.terms.items():
        label_predicate, labels = adoption.texts(iri, LABELS, language)
        entries = filter(None, map(sources.in_glossary, (*spelt[iri], labels.get(language.lower(), ""))))
        # `Dataset` and `dataset` are two terms, so an entry whose id is spelt just like one is not about the other.
        entry = next((entry for entry in entries if entry.id in spelt[iri] or entry.id not in exact), None)
        if entry and term.kind != "shape":
            definition_predicate, definitions = adoption.texts(iri, DEFINITIONS, language)
            usual = SKOS.prefLabel if term.kind in ("scheme", "concept") else RDFS.label
            new_labels = {
                tag: text for tag, text in entry.labels.items() if tag not in labels and text not in spelt[iri][:2]
            }
            new_definitions = {tag: text for tag, text in entry.definitions.items() if tag not in definitions}
            translations[iri] = tuple(
                (predicate, literal(text, language=tag))
                for predicate, by_language in (
                    (label_predicate or usual, new_labels),
                    (definition_predicate or SKOS.definition, new_definitions),
                )
                for tag, text in by_language.items()
            )
    return translations


class _CitedRecords:
    """Finds the record that a `dct:source` points at: by its IRI, its file's name or its id, in a link or as text."""

    def __init__(self, log: DecisionLog) -> None:
        self._log = log
        self._by_name: dict[str, list[Record]] = defaultdict(list)
        for record in log.records:
            # A bare number, or a name such as README, could as well belong to anyone else.
            file = PurePosixPath(record.file)
            names = {iri_value(log.iri(record)), *([record.id] if not is_digit(record.id) else [])}
            names |= set() if record.in_log or record.number is None or is_digit(file.stem) else {file.name, file.stem}
            for name in names:
                self._by_name[casefold(name)].append(record)

    def declaration(self, term: Term, source: Term) -> Declaration | None:
        if is_blank(source):
            return None
        text = iri_value(source) if is_iri(source) else literal_parts(source).text.strip()
        address, _, fragment = text.rpartition("#") if "#" in text else (text, "", "")
        last_step = unquote(address.rstrip("/").rpartition("/")[2])
        first_word = "" if is_iri(source) else re.split(r"[\s:,;]", text)[0]
        for name in (text, address, last_step, last_step.removesuffix(".html"), first_word):
            if len(records := self._by_name.get(casefold(name), [])) == 1:
                record, log = records[0], self._log
                section = next((s for s in record.sections if s.anchor and s.anchor == unquote(fragment)), None)
                anchor, location = (section.anchor, section.location) if section else (None, record.location)
                return Declaration(
                    local_name(term), record, anchor, log.iri(record, anchor), location, record.location in log.retired
                )
        return None


def check_adoption(context: Context, project: ProjectFile) -> None:
    """Refuse a record that declares an adopted term anew, and warn of a header with another version."""
    adoption = context.adoption
    for iri, declared in context.in_force.declaring.items():
        adopted = adoption.terms.get(iri)
        kind = adopted.kind if adopted else kind_by_types(adoption.objects(iri, RDF.type))
        if kind and (kind != declared.kind or kind not in ("class", "property")):
            where = f"at {adopted.location}" if adopted else "in its own vocabulary"
            message = f"{declared.name} is already declared {where}, as {'an' if kind == 'individual' else 'a'} {kind}"
            remedy = "Choose another name, or remove it there. A record can add only to a class or a property."
            context.problems.error(AdoptionCode.REDECLARED, message, declared.location, remedy)
    for file in adoption.files:
        header = context.names.ontology
        stated = [literal_parts(v).text for p, v in file.about(header) if p == OWL.versionInfo and is_literal(v)]
        if (versions := versions_in(sorted(stated))) and not any(project.ontology.version in text for text in stated):
            message = f"the header's version, {versions[0]!r}, is used, and not {project.ontology.version!r}"
            remedy = "Give the same version here and in the project file."
            context.problems.warn(AdoptionCode.VERSION, message, file.locate(header, OWL.versionInfo), remedy)
