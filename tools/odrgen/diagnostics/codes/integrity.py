from odrgen.diagnostics.codes import Code


class IntegrityCode(Code):
    """Integrity of records"""

    POLICY = "adr-policy", "A policy has a faulty setting, or a folder has two policies."
    DEAD_LINK = "dead-link", "A link leads to no single record."
    RECIPROCITY = "reciprocity", "A supersession is stated on one side only."
    DUPLICATE_ID = "duplicate-id", "Two records of one register have the same id."
    SUPERSESSION_CYCLE = "supersession-cycle", "Records supersede each other in a ring."
    SINGLETON = "singleton", "No link leads to or from a record."
    UNDISCHARGED_SCOPE = "undischarged-scope", "A record that no commit can prove does not say what does."
    OKF = "okf", "A record lacks the `type` that the Open Knowledge Format requires."
    DRIFT = "drift", "The links in a record's front matter and in its body disagree."
    UNREADABLE = "unreadable", "A file among the records cannot be read in full."
    REWRITTEN = "decision-rewritten", "The decision of an accepted record has been changed."
    REMOVED = "decision-removed", "An accepted record is gone."
