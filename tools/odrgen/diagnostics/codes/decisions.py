from odrgen.diagnostics.codes import Code


class DecisionCode(Code):
    """Finding records"""

    NO_ROOT = "adr-no-root", "No folder of decision records is named, and none is in a usual place."
    UNKNOWN = "adr-unknown", "No record has that id."
    AMBIGUOUS = "adr-ambiguous", "Several records answer to that id or number."
