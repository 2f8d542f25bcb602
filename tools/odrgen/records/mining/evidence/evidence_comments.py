"""The comment `<!-- evidence: SHA KIND:DETAIL -->`."""

import re
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

EvidenceKind = Literal["deleted", "added", "renamed", "removed", "message"]

ARROW = " -> "
COMMENT = re.compile(r"<!--\s*evidence\b\s*:?((?:(?!<!--).)*?)-->", re.IGNORECASE | re.DOTALL)

_PARTS = re.compile(r"(?:commit[\s:=]+)?`?([^\s:,`]+)`?[\s:,]+([a-z_ -]{1,30}?)\s*[:=](.*)", re.IGNORECASE | re.DOTALL)
_RESERVED = re.compile(r"%(?=[0-9A-Fa-f]{2})|[<`\[]|(?<! -)>|(?<=-)-|[^\S ]|^ | $")
_SPELLINGS: dict[EvidenceKind, str] = {
    "message": r"(?:commit)?(?:message|msg|subject|body)",
    "renamed": r"(?:file)?(?:rename[ds]?|move[ds]?)(?:file)?",
    "removed": r"remove[ds]?|line(?:remov|delet)ed|(?:remov|delet)ed?(?:lines?|code|import|dep|dependency)",
    "deleted": r"(?:file)?delete[ds]?(?:file)?|removed?file|fileremoved",
    "added": r"(?:file|line)?(?:add(?:ed|s)?|new|created)(?:file|lines?|dep|dependency)?",
}
_FILLERS = re.compile(
    r"an?|the|and|or|of|to|in|on|at|by|as|is|it|be|for|from|with|this|that|not|use|add|fix|instead|replace"
    r"|if|else|def|return|import|true|false|none|null"
)


class Citation(NamedTuple):
    commit: str
    kind: EvidenceKind
    detail: str

    def comment(self) -> str:
        """Whatever could end the comment, or be taken for markup, is percent-encoded."""
        detail = _RESERVED.sub(lambda found: "%2D" if found[0] == "-" else quote(found[0]), self.detail)
        detail = "".join(c if c.isprintable() else quote(c, errors="surrogateescape") for c in detail)
        return f"<!-- evidence: {self.commit} {self.kind}:{detail} -->"

    def readings(self) -> list[str]:
        """The detail of a citation that was read: as written, decoded, and without quotation marks."""
        written = (self.detail, unquote(self.detail, errors="surrogateescape"))
        return list(dict.fromkeys([*written, *(text.strip("\"'`\u201c\u201d") for text in written)]))


def read_citation(text: str) -> Citation | None:
    """From what follows `evidence:` in a comment."""
    if parts := _PARTS.fullmatch(text.strip()):
        spelt = re.sub("[^a-z]", "", parts[2].lower())
        for kind, spellings in _SPELLINGS.items():
            if re.fullmatch(spellings, spelt):
                return Citation(parts[1].lower(), kind, parts[3].strip())
    return None


def says_something(text: str) -> bool:
    """Punctuation, single letters and the commonest words are in almost any commit, and so prove nothing."""
    return any(not _FILLERS.fullmatch(word) for word in re.findall(r"[^\W_]{2,}", text.lower()))
