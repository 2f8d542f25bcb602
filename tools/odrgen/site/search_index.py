"""Writes the search index as scripts, because a page opened from disk may load scripts but may not fetch data."""

import json
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from odrgen.base.diagnostics import shortened
from odrgen.ontology.model.names import Names
from odrgen.site.addresses import Ref
from odrgen.site.renderer import NOTICE, in_batches

_LONGEST_TEXT = 200_000


class SearchEntry(NamedTuple):
    """Something that the search finds. It is found by the label, name and summary of `ref` too."""

    ref: Ref
    aliases: Sequence[str] = ()
    """What else identifies it: an IRI less the ontology's namespace, a path, a number or another label."""
    passages: Sequence[tuple[str, str]] = ()
    """Further texts, each after the path at which it stands: on the page of `ref`, only the fragment, if any."""


def search_files(entries: Iterable[SearchEntry], names: Names) -> dict[str, bytes]:
    """Return the files of the index. Each says how many there are, so that a page can ask for the rest at once."""
    batches = list(in_batches(list(map(_row, entries))))
    files = {}
    for number, batch in enumerate(batches, 1):
        about = json.dumps(
            {"number": number, "files": len(batches), "namespace": names.namespace, "prefix": names.prefix}
        )
        rows = ",\n".join(batch)
        files[f"assets/search-{number}.js"] = f"// {NOTICE}\nodrgenIndex({about}, [\n{rows}\n]);\n".encode()
    return files


def _row(entry: SearchEntry) -> str:
    ref = entry.ref
    known = (ref.label, ref.name, ref.name.partition(":")[2], "")
    aliases = [alias for alias in dict.fromkeys(entry.aliases) if alias not in known]
    row = [ref.label, ref.kind, ref.name, ref.path, ref.summary, ref.status, aliases, list(_within_limit(entry))]
    while not row[-1]:
        row.pop()
    return json.dumps(row, separators=(",", ":"))


def _within_limit(entry: SearchEntry) -> Iterator[tuple[str, str]]:
    room = _LONGEST_TEXT
    for path, text in entry.passages:
        if room > 1 and text and text != entry.ref.summary:
            yield path, shortened(text, room)
            room -= len(text)
