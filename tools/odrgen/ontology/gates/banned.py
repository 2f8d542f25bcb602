"""Checks that the output uses none of the constructs that the project file bans."""

from collections import defaultdict

from odrgen.base.codes.output_codes import CheckCode
from odrgen.base.diagnostics import Problems, counted, did_you_mean, excerpt
from odrgen.ontology.gates.emitted import EmittedGraphs
from odrgen.ontology.gates.gate_result import GateResult, concluded
from odrgen.ontology.gates.known_terms import known_names
from odrgen.ontology.model.names import expand
from odrgen.ontology.output.corpus import Corpus
from odrgen.rdf.graph import Triple
from odrgen.rdf.namespaces import OWL
from odrgen.rdf.terms import Term

NAME = "banned-constructs"

_REMEDY = "Say it another way, or take it off `banned` under [gates]."


def check(emitted: EmittedGraphs) -> GateResult:
    problems = Problems()
    banned = constructs(emitted.corpus, problems)
    problems.stop_on_errors()
    if not banned:
        return GateResult(NAME, (), "the project bans nothing", skipped=True)
    # Generated uses are reported once for each construct, however often the schema causes them.
    uses: dict[tuple[Term, ...], list[Triple]] = defaultdict(list)
    for triple in emitted.graph:
        for construct in banned.intersection(triple[1:]):
            is_stated = emitted.is_written(triple) or emitted.owner(triple[0]) in emitted.ontology.declared
            uses[(emitted.owner(triple[0]), construct) if is_stated else (construct,)].append(triple)
    findings = []
    for about, triples in uses.items():
        statements = excerpt(sorted(_described(emitted, triple) for triple in triples))
        message = f"the project bans {emitted.spelt(about[-1])}:{statements}"
        findings.append(emitted.finding(CheckCode.BANNED, message, triples, _REMEDY, about))
    return concluded(NAME, findings, counted(len(banned), "banned construct"))


def constructs(corpus: Corpus, problems: Problems) -> set[Term]:
    """Return the IRIs that the project bans. An unknown name is reported, since it would ban nothing."""
    banned = set()
    for index, text in enumerate(corpus.project.banned):
        term = expand(text, corpus.ontology.readable_prefixes)
        if term and (term not in OWL or term[len(OWL.iri) + 1 : -1] in known_names(OWL.iri)):
            banned.add(term)
            continue
        hint = did_you_mean(f"owl:{text.rpartition(':')[2]}", (f"owl:{name}" for name in known_names(OWL.iri)))
        location = corpus.project.locate(("gates", "banned", index))
        remedy = f"{hint}Write a whole IRI, or a name with a known prefix."
        problems.error(CheckCode.UNKNOWN_CONSTRUCT, f"{text!r} names no construct", location, remedy)
    return banned


def _described(emitted: EmittedGraphs, triple: Triple) -> str:
    owner = emitted.owner(triple[0])
    return emitted.spelt(*triple) + ("" if owner == triple[0] else f" (in {emitted.spelt(owner)})")
