from odrgen.diagnostics.codes import Code


class ProfileCode(Code):
    """Profiles and documents"""

    UNKNOWN = "profile-unknown", "The project has no profile of that name."
    NO_SCHEMA = "profile-no-schema", "A profile or a JSON document needs a schema, and the project has none."
    OVERLAY = "profile-overlay", "An overlay is not a JSON object."
    BASE = "document-base", "The base is not an absolute IRI without a fragment."
