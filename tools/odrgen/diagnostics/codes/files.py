from odrgen.diagnostics.codes import Code


class FileCode(Code):
    """Files"""

    MISSING = "file-missing", "A named file or folder does not exist."
    UNREADABLE = "file-unreadable", "A file cannot be read."
    TOO_LARGE = "file-too-large", "A file is past the size limit."
    ENCODING = "file-encoding", "A file is not text in an encoding that odrgen can tell."
    UNWRITABLE = "file-unwritable", "A file cannot be written; nothing was changed."
