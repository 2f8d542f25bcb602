import pytest

from projects import obj, project
from support import run


@pytest.mark.long
@pytest.mark.parametrize("style", ["label", "nest", "iri"])
def test_fmt_and_the_gates_agree_with_emit_in_every_style(tmp_path, style):
    project(tmp_path, schema=obj(a={"type": "number"}), settings=f'[output]\nblank-nodes = "{style}"')
    assert [run(*args, cwd=tmp_path).status for args in (["emit"], ["fmt", "--check", "ontology"], ["check"])] == [
        0,
        0,
        0,
    ]
