"""States a link of any kind from one record to another."""

from collections.abc import Callable

from odrgen.base.codes.record_codes import EditCode
from odrgen.base.diagnostics import did_you_mean, failure
from odrgen.records.edits.draft import plan_of
from odrgen.records.edits.link_edits import add_link
from odrgen.records.edits.plan import Plan
from odrgen.records.edits.revision import Revision
from odrgen.records.graph.collection import RecordCollection
from odrgen.records.reading.field_names import LINK_KINDS, known_name, words_of
from odrgen.records.reading.record import LinkKind

TYPES = tuple(kind for kind in LINK_KINDS if kind != "reference")

_INVERSES: dict[LinkKind, LinkKind] = {"amends": "amended-by", "amended-by": "amends"}


def link(
    collection: RecordCollection,
    source: str,
    link_type: str,
    target: str,
    supersede: Callable[[RecordCollection, str, str], Plan],
) -> Plan:
    """Return the plan that links `source` to `target`. An amendment is stated in both records.

    A supersession also changes a status, and is left to `supersede`, which takes the newer record first.
    """
    kind = _kind_of(link_type)
    if kind in ("supersedes", "superseded-by"):
        return supersede(collection, *((source, target) if kind == "supersedes" else (target, source)))
    origin, other = collection.find(source), collection.find(target)
    if origin.location == other.location:
        raise failure(EditCode.VALUE, f"{origin.id} cannot be linked to itself", origin.location, "Name two records.")
    first = Revision(origin)
    add_link(collection, first, kind, other)
    if kind not in _INVERSES:
        return plan_of([first.draft])
    shares_file = origin.location.path == other.location.path
    second = Revision(other, first.draft if shares_file else None)
    add_link(collection, second, _INVERSES[kind], origin)
    return plan_of([second.draft] if shares_file else [first.draft, second.draft])


def _kind_of(link_type: str) -> LinkKind:
    """Return the kind of link that some words name, such as `depends-on` or `builds on`."""
    if kind := LINK_KINDS.get(known_name(" ".join(words_of(link_type))) or ""):
        return kind
    remedy = f"{did_you_mean(link_type.lower(), TYPES)}The types are {', '.join(TYPES)}."
    raise failure(EditCode.VALUE, f"{link_type!r} is no type of link", None, remedy)
