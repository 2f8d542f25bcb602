from odrgen.diagnostics.codes import Code


class OkfCode(Code):
    """The Open Knowledge Format"""

    LEFT = "okf-left", "Migration left a file or a field as it was."
