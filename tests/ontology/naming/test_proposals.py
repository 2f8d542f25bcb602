"""The names that are proposed for a term map."""

from odrgen.ontology.naming.proposals import propose
from odrgen.ontology.output.corpus import compile_project
from odrgen.project.project_file import load_project
from projects import TEXT, obj, project


def test_equal_keys_share_a_property(tmp_path):
    project(tmp_path, schema=obj(home=obj(postcode=TEXT), work=obj(postcode=TEXT)))
    proposals = propose(compile_project(load_project(tmp_path / "odrgen.toml")).ontology)
    assert [proposal.names.get("property") for proposal in proposals] == [None, "home", "postcode", "work", "postcode"]
