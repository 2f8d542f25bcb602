from odrgen.diagnostics.codes import Code


class HashCode(Code):
    """Hashing"""

    WORK_LIMIT = "hash-work-limit", "RDFC-1.0 cannot label the blank nodes within the work limit."
    NO_FILES = "hash-no-files", "A folder holds no RDF file."
