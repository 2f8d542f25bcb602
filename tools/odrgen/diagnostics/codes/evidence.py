from odrgen.diagnostics.codes import Code


class EvidenceCode(Code):
    """Verifying evidence"""

    COMMITS = "evidence-commits", "`--commits` names no commit."
    SHALLOW = "evidence-shallow", "A shallow clone cannot show what its commits changed."
    UNSCOPED = "evidence-unscoped", "The record's commits are not known, so any commit may be cited."
    STRAY = "evidence-stray", "An evidence comment belongs to no option, and was not checked."
