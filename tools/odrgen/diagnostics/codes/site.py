from odrgen.diagnostics.codes import Code


class SiteCode(Code):
    """The site"""

    MISPLACED = "site-misplaced", "The site would go into the ontology's folder, or among the records."
    IN_THE_WAY = "site-foreign-file", "A page would replace a file that `site` did not write."
