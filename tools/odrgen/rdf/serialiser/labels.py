"""How a blank node's digest is written: as a short label, or as a minted IRI."""

import re
from collections.abc import Collection

from odrgen.rdf.serialiser.digests import Attachment
from odrgen.rdf.terms import Term

LABEL_DIGITS = 12
IRI_DIGITS = 32
# No IRI starts like this, and it sorts after them all.
PINNED = "<\U0010ffff"


def pinned(digest: Term) -> Term:
    """A blank node that several graphs share, disguised as an IRI so that none of them names or nests it."""
    # A place of its own, or it could get the name of a look-alike in the default graph.
    return f"{PINNED}{Attachment('dataset').name(digest)}>"


def genid_namespace(base: str | None) -> str:
    """Under the base's authority or, where it has none (as a URN has not), under the base itself."""
    base = base or "urn:odrgen:skolem"
    authority = re.match(r"[^:/?#]+://[^/?#]*", base)
    root = authority[0] if authority else re.split(r"[?#]", base)[0].rstrip(":/")
    return f"{root}/.well-known/genid/"


class Labels:
    """`issued` maps each short form to its digest. Short forms that are `ambiguous` give way to the whole digest.

    `taken` are the terms in the data that a minted name must not repeat.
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
