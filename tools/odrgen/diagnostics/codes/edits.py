from odrgen.diagnostics.codes import Code


class EditCode(Code):
    """Editing records"""

    UNSAFE = "edit-unsafe", "A record is written in a way that cannot be edited safely; nothing was changed."
    STALE = "edit-stale", "A file changed after it was read; nothing was changed."
    VALUE = "edit-value", "A title, status, tag or id cannot be written to a record."
    TAKEN = "edit-id-taken", "Another record or file has that id or name."
    CYCLE = "edit-cycle", "A record would supersede itself, directly or through others."
