from odrgen.diagnostics.codes import Code


class DiffCode(Code):
    """Comparing graphs"""

    NO_FILES = "diff-no-files", "A folder to compare holds no RDF file."
    NO_EARLIER_OUTPUT = "diff-no-earlier-output", "No output was committed at the revision, so everything is new."
