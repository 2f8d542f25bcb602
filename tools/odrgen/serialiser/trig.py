"""Canonical TriG. With no named graph it is canonical Turtle."""

import re
from collections.abc import Mapping

from odrgen.model.terms import Term
from odrgen.serialiser.equivalence import canonical_names
from odrgen.serialiser.labels import pinned
from odrgen.serialiser.quads import Graphs, flattened, renamed, spanning_nodes
from odrgen.serialiser.turtle import TurtleWriter

_LINE_START = re.compile(r"^(?=.)", re.MULTILINE)


def block_texts(graphs: Graphs, writer: TurtleWriter, comments: Mapping[Term, str]) -> list[str]:
    """The prefixes, the default graph's blocks, then each named graph: texts for empty lines to separate."""
    if spanning := spanning_nodes(graphs):
        digests = canonical_names(flattened(graphs))
        graphs = renamed(graphs, {node: pinned(digests[node]) for node in spanning})
    parts = writer.render_graphs({name: graphs[name] for name in sorted(graphs, key=lambda name: (name or "")[1:-1])})
    waiting = dict(comments)
    texts = [writer.declarations({prefix for part in parts.values() for prefix in part.prefixes})]
    for name, part in parts.items():
        ordered = sorted(part.blocks, key=part.blocks.__getitem__)
        blocks = [waiting.pop(subject, "") + part.blocks[subject].text for subject in ordered] + part.unowned
        if name:
            body = _LINE_START.sub("    ", "\n".join(blocks))
            texts.append(f"{name} {{\n{body}}}\n")
        else:
            texts += blocks
    return texts
