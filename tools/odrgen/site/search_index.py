"""Writes the search index as scripts, because a page opened from disk may load scripts but may not fetch data."""

import json
from collections.abc import Iterable

from odrgen.base.diagnostics import shortened
from odrgen.site.addresses import Ref
from odrgen.site.renderer import NOTICE, in_batches

_LONGEST_SUMMARY, _LONGEST_TEXT = 140, 30_000


def search_files(entries: Iterable[tuple[Ref, str]]) -> dict[str, bytes]:
    """Return the index files for pairs of a page and its searchable text. Each file says whether it is the last."""
    batches = list(in_batches([_row(ref, text) for ref, text in entries]))
    files = {}
    for number, batch in enumerate(batches, 1):
        rows, is_last = ",\n".join(batch), json.dumps(number == len(batches))
        files[f"assets/search-{number}.js"] = f"// {NOTICE}\nodrgenIndex([\n{rows}\n], {is_last});\n".encode()
    return files


def _row(ref: Ref, text: str) -> str:
    words = dict.fromkeys(word.strip(".,;:()[]*_`\"'#|-") for word in text.split())
    further = shortened(" ".join(words), _LONGEST_TEXT)
    return json.dumps([ref.label, ref.kind, ref.name, ref.path, shortened(ref.summary, _LONGEST_SUMMARY), further])
