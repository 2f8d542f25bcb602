"""Diagnostic codes for decision records: reading, checking and editing them, governing code, and mining."""

from odrgen.base.codes import Code


class RecordCode(Code):
    """Decision records"""

    FRONT_MATTER = "record-front-matter", "Front matter gives a field twice, or a value of the wrong kind."
    SKIPPED = "record-skipped", "A document among the records was not read as one."
    DUPLICATE_ID = "record-duplicate-id", "Two records of one register have the same id."
    DATE = "record-date", "A record's date is not a day of the calendar, or could be either of two."
    MODULE = "record-module", "A module's name cannot be part of a file name of its own."
    BLOCK = "record-block", "A fenced block marked `odr` is in a language that declares nothing."
    NUMBER = "record-number", "A heading in a log of records has no readable number."
    ID_MISMATCH = "record-id-mismatch", "A record's title and its file's name give different numbers."
    AMBIGUOUS = "record-ambiguous-reference", "A reference could mean any of several records."


class DecisionCode(Code):
    """Finding records"""

    NO_ROOT = "adr-no-root", "No folder of decision records is named, and none is in a usual place."
    UNKNOWN = "adr-unknown", "No record has that id."
    AMBIGUOUS = "adr-ambiguous", "Several records answer to that id or number."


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
    BROKEN_LINK = "broken-link", "A record links to a file, or shows an image, that does not exist."
    PLACEHOLDER = "placeholder", "A record still has blanks or prompts of its template."
    NO_SUCCESSOR = "no-successor", "A record is superseded, and nothing says by what."
    EMPTY = "empty-record", "A record's file is empty, or has only a title."
    REWRITTEN = "decision-rewritten", "The decision of a record in force has been changed."
    REMOVED = "decision-removed", "A record in force is gone."


class EditCode(Code):
    """Editing records"""

    UNSAFE = "edit-unsafe", "A record is written in a way that cannot be edited safely; nothing was changed."
    STALE = "edit-stale", "A file changed after it was read; nothing was changed."
    VALUE = "edit-value", "A title, status, tag or id cannot be written to a record."
    TEMPLATE = "edit-template", "A new record cannot be made from a template."
    INDEX = "edit-index", "An index of records cannot be kept up to date."
    TAKEN = "edit-id-taken", "Another record or file has that id or name."
    CYCLE = "edit-cycle", "A record would supersede itself, directly or through others."
    DEPRECATES = (
        "edit-deprecates-terms",
        "An edit takes a record out of force, which deprecates the terms that it declares.",
    )
    RESTORES = "edit-restores-terms", "An edit takes a record out of force, which undoes its renames or retirements."
    BREAKS = "edit-breaks-project", "The project compiles before an edit, and not after it."


class OkfCode(Code):
    """The Open Knowledge Format"""

    LEFT = "okf-left", "Migration left a file or a field as it was."


class OversightCode(Code):
    """Governing code"""

    CODE_PATHS = (
        "code-paths",
        "A record's `code_paths` is not a list of globs, matches nothing where it must, or cannot be suggested.",
    )
    REQUIREMENTS = "requirements-block", "A record's block of requirements is malformed."
    OUTSIDE = "outside-repository", "A path leads out of the repository, or to no folder of its code."
    HOOK_EXISTS = "hook-exists", "Another git hook is in the way."
    HOOKS_ELSEWHERE = "hooks-elsewhere", "The folder of hooks is not this repository's own."


class MiningCode(Code):
    """Mining history"""

    SHALLOW = "mine-shallow", "A shallow clone lacks the history to mine."
    MODULE = "mine-module", "The module is not a folder that the repository has or had."
    LIMITED = "mine-limited", "The history is long and no scope was given, so only its end was mined."
    LARGE_CLUSTER = "mine-large-cluster", "One candidate holds over a quarter of the history."
    LACKING_FILES = "mine-lacking-files", "A partial clone lacks the content of some files that the history changes."
    CHOICE = "mine-choice", "A candidate to write, retitle, split or merge is not named correctly."


class EvidenceCode(Code):
    """Verifying evidence"""

    COMMITS = "evidence-commits", "`--commits` names no commit."
    SHALLOW = "evidence-shallow", "A shallow clone cannot show what its commits changed."
    UNPROVED = "evidence-unproved", "A citation that was given for a new record does not hold."
    UNSCOPED = "evidence-unscoped", "The record's commits are not known, so any commit may be cited."
    STRAY = "evidence-stray", "An evidence comment belongs to no option, and was not checked."


class TagCode(Code):
    """Tags in code"""

    NO_FILES = "tag-no-files", "The record leads to no file that exists, so there is nothing to tag."
    NO_SITE = "tag-no-site", "None of the record's files has a place where a tag may go."
    WOULD_BREAK = "tag-would-break", "A tag would have broken a file, so it was not written."
    UNPARSED = "tag-unparsed", "Some or all of a file could not be parsed, so no tag goes there."
    RETIRED = "tag-retired", "The record is no longer in force, so the code should not point to it."
    OUTSIDE = "tag-outside", "The record lies outside the repository, so a tag could not point to it."
