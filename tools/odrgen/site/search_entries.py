"""Lists what the search finds: terms, questions, sections of forms and records, each with what it is found by."""

from collections.abc import Callable, Iterator
from pathlib import PurePosixPath

from odrgen.base.diagnostics import shortened
from odrgen.ontology.model.adopted import DESCRIPTIONS, NAMES
from odrgen.rdf.namespaces import RDFS, SKOS
from odrgen.rdf.terms import iri_value, is_literal
from odrgen.site.addresses import Ref
from odrgen.site.catalogue import Catalogue
from odrgen.site.record_metadata import searchable_metadata
from odrgen.site.record_pages import RecordPages
from odrgen.site.rules import Rules
from odrgen.site.search_index import SearchEntry

Locator = Callable[[Ref], Ref]
"""Points a link at the sheet of a long page that holds its target."""


def term_entries(catalogue: Catalogue) -> Iterator[SearchEntry]:
    ontology = catalogue.ontology
    for term, ref in catalogue.terms.items():
        is_written, sourced = term in catalogue.written.by_subject, ontology.terms.get(term)
        predicates = (SKOS.altLabel, SKOS.notation, *((*NAMES, SKOS.hiddenLabel) if is_written else ()))
        labels = catalogue.refs(filter(is_literal, (value for p in predicates for value in catalogue.values(term, p))))
        aliases = [iri_value(term).removeprefix(ontology.names.namespace), *(label.label for label in labels)]
        aliases += [catalogue.paths[place] for place in sourced.places] if sourced else ()
        texts = (
            catalogue.wording(term, DESCRIPTIONS)
            if is_written
            else catalogue.texts(term, SKOS.definition, RDFS.comment)
        )
        yield SearchEntry(ref, aliases, [("", text) for text in texts])


def question_entries(rules: Rules, located: Locator) -> Iterator[SearchEntry]:
    for question in rules.questions():
        name, path = f"{question.form.label} {question.number}".strip(), f"{question.form.path}#{question.anchor}"
        ref = Ref(question.wording, path, "question", name, shortened(question.context, 1000))
        yield SearchEntry(located(ref), [question.number, question.path])
    for page in rules.forms.values():
        for section in page.sections:
            number = f"section {section.number}" if section.number else ""
            ref = Ref(
                section.title, f"{page.form.path}#{section.anchor}", "section", f"{page.form.label} {number}".strip()
            )
            yield SearchEntry(located(ref), [number])


def record_entries(records: RecordPages, catalogue: Catalogue, located: Locator) -> Iterator[SearchEntry]:
    ontology = catalogue.ontology
    for listed, prose in zip(records.listed, records.proses, strict=True):
        record, ref = listed.record, listed.ref
        iri = iri_value(ontology.log.iri(record)).removeprefix(ontology.names.namespace)
        aliases = [iri, "" if record.in_log else PurePosixPath(record.file).name]
        if record.number is not None:
            # A team whose files are only numbered still speaks of ADR-15.
            prefixes = (record.register, "ADR") if record.id.isdecimal() else ()
            aliases += [str(record.number), *(f"{prefix}-{record.number}" for prefix in prefixes)]
        places = (
            (located(Ref("", f"{ref.path}#{name}" if name else ref.path)), text) for name, text in prose.passages()
        )
        passages = [(place.path.removeprefix(ref.path), text) for place, text in places]
        passages += [("", f"{role}: {', '.join(name.label for name in names)}") for role, names in listed.people]
        passages.append(("", searchable_metadata(record)))
        ref = ref._replace(status=ref.status or shortened(listed.status_words, 20))
        yield SearchEntry(ref, aliases, [*passages, ("", ", ".join(record.tags))])
