"""The committed output of source/ is the golden file for every emitter."""

import pytest

from support import REPOSITORY, run


@pytest.mark.parametrize("gate", ["ci-byte-identity", "ci-three-graph", "validate-exemplar"])
def test_the_worked_project_passes(gate):
    outcome = run(gate, cwd=REPOSITORY)
    assert outcome.status == 0, outcome.stderr + outcome.stdout
