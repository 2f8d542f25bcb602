import pytest

from odrgen.diagnostics import Problems
from odrgen.inputs.project import InputFile
from odrgen.inputs.records import read_records


@pytest.fixture
def read(tmp_path):
    def read_files(files, encoding="utf-8"):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode(encoding))
        problems = Problems()
        records = read_records([InputFile(tmp_path, "docs/decisions")] * 2, problems)
        return records, [(str(fault.code), fault.location.line) for fault in problems]

    return read_files
