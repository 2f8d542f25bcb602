"""Writes and parses the comment that cites evidence: `<!-- evidence: SHA KIND:DETAIL -->`."""

import re
from typing import Literal, NamedTuple
from urllib.parse import quote, unquote

EvidenceKind = Literal["deleted", "added", "renamed", "removed", "message"]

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
    """A claim that a commit added, deleted, renamed, removed or said something."""

    commit: str
    kind: EvidenceKind
    detail: str

    def comment(self) -> str:
        """Return the citation as a comment, percent-encoding whatever could end it or be read as markup."""
        detail = _RESERVED.sub(lambda match: "%2D" if match[0] == "-" else quote(match[0]), self.detail)
        detail = "".join(c if c.isprintable() else quote(c, errors="surrogateescape") for c in detail)
        return f"<!-- evidence: {self.commit} {self.kind}:{detail} -->"

    def readings(self) -> list[str]:
        """Return what a parsed detail could mean: as written and percent-decoded, with and without quotes."""
        written = (self.detail, unquote(self.detail, errors="surrogateescape"))
        return list(dict.fromkeys([*written, *(text.strip("\"'`\u201c\u201d") for text in written)]))


def read_citation(text: str) -> Citation | None:
    """Parse the text after `evidence:` in a comment, or return None if it is malformed."""
    if parts := _PARTS.fullmatch(text.strip()):
        spelt = re.sub("[^a-z]", "", parts[2].lower())
        for kind, spellings in _SPELLINGS.items():
            if re.fullmatch(spellings, spelt):
                return Citation(parts[1].lower(), kind, parts[3].strip())
    return None


def is_distinctive(text: str) -> bool:
    """Return whether text has a distinctive word.

    Punctuation, single letters and the commonest words are in almost any commit, and so prove nothing.
    """
    return any(not _FILLERS.fullmatch(word) for word in re.findall(r"[^\W_]{2,}", text.lower()))
