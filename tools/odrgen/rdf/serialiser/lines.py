"""Canonical N-Triples and N-Quads: sorted lines, with blank nodes named by content and position."""

from collections.abc import Mapping

from odrgen.base.memory import Memo
from odrgen.rdf.quads import Graphs, flattened, terms_starting
from odrgen.rdf.serialiser.equivalence import canonical_names
from odrgen.rdf.serialiser.labels import Labels
from odrgen.rdf.serialiser.spelling import Speller
from odrgen.rdf.terms import Term


def line_text(graphs: Graphs, genid: str | None, comments: Mapping[Term, str]) -> str:
    """Return the graphs as sorted lines. Blank nodes become IRIs in the namespace `genid`, if there is one."""
    speller = Speller({}, bare_values=False)
    labels = _labels(graphs, genid)
    spelt = Memo[Term, str](
        lambda term: label if (label := labels.get(term, term))[0] == "_" else speller.spell(label)[0]
    )
    lines = []
    for name, graph in graphs.items():
        end = f" {spelt[name]} .\n" if name else " .\n"
        lines += [f"{spelt[s]} {spelt[p]} {spelt[o]}{end}" for s, pairs in graph.by_subject.items() for p, o in pairs]
    lines.sort()
    if waiting := {spelt[subject]: text for subject, text in comments.items() if subject[0] == "<"}:
        lines = [waiting.pop(line.partition(" ")[0], "") + line for line in lines]
    return "".join(lines)


def _labels(graphs: Graphs, genid: str | None) -> dict[Term, Term]:
    """Return each blank node's label or minted IRI, trying again with full digests for those that collide."""
    digests = canonical_names(flattened(graphs))
    taken = terms_starting(graphs, f"<{genid}") if genid else set()
    ambiguous: set[Term] = set()
    while True:
        labels = Labels(genid, ambiguous, taken)
        terms = {node: labels.term(digest) for node, digest in digests.items()}
        if labels.collisions <= ambiguous:
            return terms
        ambiguous |= labels.collisions
