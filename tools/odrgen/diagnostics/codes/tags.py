from odrgen.diagnostics.codes import Code


class TagCode(Code):
    """Tags in code"""

    NO_FILES = "tag-no-files", "The record leads to no file that exists, so there is nothing to tag."
    NO_SITE = "tag-no-site", "None of the record's files has a place where a tag may go."
    WOULD_BREAK = "tag-would-break", "A tag would have broken a file, so it was not written."
    RETIRED = "tag-retired", "The record is no longer in force, so the code should not point to it."
    OUTSIDE = "tag-outside", "The record lies outside the repository, so a tag could not point to it."
