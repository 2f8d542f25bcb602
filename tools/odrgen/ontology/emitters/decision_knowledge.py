"""Emits what records know of their decisions: who took part, the options, the reasons, and the code governed."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from odrgen.base.diagnostics import OdrgenError
from odrgen.ontology.model.names import escape, with_fragment
from odrgen.ontology.model.ontology import Ontology
from odrgen.rdf.graph import Graph, Statement
from odrgen.rdf.namespaces import DCT, ODR, PROV, RDF, RDFS
from odrgen.rdf.terms import Term, boolean, literal
from odrgen.records.code.governed_files import governed_globs
from odrgen.records.reading.considered_options import name_words
from odrgen.records.reading.people import person_key
from odrgen.records.reading.record import PersonRole, Record, Verdict

_ROLES: dict[PersonRole, Term] = {
    "decider": PROV.wasAttributedTo,
    "consulted": ODR.consulted,
    "informed": ODR.informed,
    "author": DCT.creator,
}
_VERDICTS: dict[Verdict, Term] = {"chosen": ODR.chosenOption, "rejected": ODR.rejectedOption}
_WORDS_IN_IRI = 12


def add_knowledge(graph: Graph, ontology: Ontology) -> None:
    """Add the agents, options and reasons of every record."""
    _add_agents(graph, ontology)
    for record in ontology.log.records:
        whole = ontology.log.iri(record)
        graph.describe(whole, _reasons_and_scope(record))
        _add_options(graph, whole, record)


def _add_agents(graph: Graph, ontology: Ontology) -> None:
    """Add one agent for each name. Its label is the first spelling in code point order, whichever record has it."""
    labels: dict[Term, str] = {}
    for record in ontology.log.records:
        for name, role in record.people:
            agent = ontology.names.within("agent", escape(person_key(name).replace(" ", "-")))
            labels[agent] = min(name, labels.get(agent, name))
            graph.add(ontology.log.iri(record), _ROLES[role], agent)
    for agent, label in labels.items():
        graph.describe(agent, [(RDF.type, PROV.Agent), (RDFS.label, literal(label))])


def _reasons_and_scope(record: Record) -> Iterator[Statement]:
    reasoning = record.reasoning()
    yield from ((ODR.driver, literal(text)) for text in reasoning.drivers)
    yield from ((ODR.goodConsequence, literal(text)) for text in reasoning.good_consequences)
    yield from ((ODR.badConsequence, literal(text)) for text in reasoning.bad_consequences)
    # Paths that are not text are reported by the commands that match them, and need not stop the ontology.
    with suppress(OdrgenError):
        yield from ((ODR.governs, literal(glob)) for glob in governed_globs(record))
    if record.is_reconstructed:
        yield ODR.reconstructed, boolean(True)


def _add_options(graph: Graph, whole: Term, record: Record) -> None:
    """Add a record's options. Each is named by its words, so that adding or renumbering others leaves it alone."""
    seen: Counter[str] = Counter()
    for option in record.options:
        name = escape("-".join(name_words(option.name)[:_WORDS_IN_IRI]))
        seen[name] += 1
        # No section's anchor has a colon, since that is escaped.
        node = with_fragment(whole, f"option:{name}" if seen[name] == 1 else f"option:{name}:{seen[name]}")
        graph.add(whole, ODR.consideredOption, node)
        if option.verdict:
            graph.add(whole, _VERDICTS[option.verdict], node)
        graph.describe(node, [(RDF.type, ODR.Option), (RDFS.label, literal(option.name))])
        graph.describe(node, ((ODR.pro, literal(text)) for text in option.pros))
        graph.describe(node, ((ODR.con, literal(text)) for text in option.cons))
