"""The SHA-256 digests that blank nodes are named by. Each is spelt as a blank node: `_:` and 64 hex digits."""

from collections.abc import Iterable, Mapping
from hashlib import sha256

from odrgen.rdf.terms import Term


def digest(text: str) -> Term:
    return "_:" + sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def content_digest(pairs: Iterable[tuple[Term, Term]], digests: Mapping[Term, Term]) -> Term:
    """Of a node's statements as sorted N-Triples. A blank object stands as its own digest, if it has one yet."""
    lines = [f"_:s {p} {digests.get(o, '_:o') if o[0] == '_' else o} .\n" for p, o in pairs]
    lines.sort()
    return digest("".join(lines))


class Attachment:
    """Names the blank nodes that hang from one owner, counting equal twins in the order they are asked for."""

    def __init__(self, owner: str) -> None:
        self._owner = owner
        self._twins: dict[Term, int] = {}

    def name(self, content: Term) -> Term:
        twin = self._twins[content] = self._twins.get(content, 0) + 1
        return digest(f"{self._owner} {content} {twin}")
