"""Naming blank nodes: the SHA-256 digests that identify them, and the short labels or IRIs that are written.

A digest is spelt as a blank node: `_:` and 64 hexadecimal digits.
"""

import re
from collections.abc import Collection, Iterable, Mapping
from hashlib import sha256

from odrgen.rdf.terms import Term

LABEL_DIGITS = 12
IRI_DIGITS = 32
# No IRI starts like this, and it sorts after them all.
PINNED = "<\U0010ffff"


def text_digest(text: str) -> Term:
    return "_:" + sha256(text.encode("utf-8", "surrogatepass")).hexdigest()


def content_digest(pairs: Iterable[tuple[Term, Term]], digests: Mapping[Term, Term]) -> Term:
    """Return the digest of a node's statements as sorted N-Triples. A blank object counts as its digest, if any."""
    lines = [f"_:s {p} {digests.get(o, '_:o') if o[0] == '_' else o} .\n" for p, o in pairs]
    lines.sort()
    return text_digest("".join(lines))


class Attachment:
    """Issues distinct digests for the blank nodes under one owner, numbering equal ones in the order of asking."""

    def __init__(self, owner: str) -> None:
        self._owner = owner
        self._twins: dict[Term, int] = {}

    def name(self, content: Term) -> Term:
        twin = self._twins[content] = self._twins.get(content, 0) + 1
        return text_digest(f"{self._owner} {content} {twin}")


def pinned(digest: Term) -> Term:
    """Return a stand-in IRI for a blank node that several graphs share, so that no graph renames or nests it."""
    # It needs an owner of its own, or it could get the name of a look-alike in the default graph.
    return f"{PINNED}{Attachment('dataset').name(digest)}>"


def genid_namespace(base: str | None) -> str:
    """Return the namespace of minted IRIs: under the base's authority, or under the base if it has none."""
    base = base or "urn:odrgen:skolem"
    authority = re.match(r"[^:/?#]+://[^/?#]*", base)
    root = authority[0] if authority else re.split(r"[?#]", base)[0].rstrip(":/")
    return f"{root}/.well-known/genid/"


class Labels:
    """Shortens digests to blank node labels, or to IRIs in `namespace`, and records any collisions.

    `issued` maps each short form to its digest. A short form in `ambiguous` is replaced by the whole digest. `taken`
    are the terms in the data that a minted IRI must not repeat.
    """

    def __init__(self, namespace: str | None, ambiguous: Collection[Term] = (), taken: Collection[Term] = ()) -> None:
        self._start, self._end = (f"<{namespace}", ">") if namespace else ("_:b", "")
        self._stop = 2 + (IRI_DIGITS if namespace else LABEL_DIGITS)
        self._ambiguous, self._taken = ambiguous, taken
        self.issued: dict[Term, Term] = {}
        self.collisions: set[Term] = set()

    def term(self, digest: Term) -> Term:
        while (term := self._shortened(digest)) in self._taken:
            digest = Attachment("taken").name(digest)
        return term

    def _shortened(self, digest: Term) -> Term:
        short = f"{self._start}{digest[2 : self._stop]}{self._end}"
        if self.issued.setdefault(short, digest) != digest:
            self.collisions.add(short)
        return f"{self._start}{digest[2:]}{self._end}" if short in self._ambiguous else short
