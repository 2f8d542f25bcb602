import pytest

from odrgen.base.diagnostics import Problems
from odrgen.project.project_file import RecordRoot
from odrgen.records.reading.folders import read_records


@pytest.fixture
def read(tmp_path):
    def read_files(files, encoding="utf-8"):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_bytes(text.encode(encoding))
        problems = Problems()
        records = read_records([RecordRoot(tmp_path, "docs/decisions")] * 2, problems)
        return records, [(str(fault.code), fault.location.line) for fault in problems]

    return read_files
