"""Tools that check the records."""

from odrgen.decisions import integrity, okf
from odrgen.diagnostics.codes.integrity import IntegrityCode
from odrgen.mcp_server.tools import Root, Tool
from odrgen.mcp_server.workspace import Visit


def validate(visit: Visit, root: Root = None) -> object:
    """Run every integrity check on the decision records. `defects` are rot to mend, each with file, line and remedy;
    `signals` are deliberate gaps. `ok` is true when there is no defect. To judge a document, use `validate_data`."""
    return integrity.validate(visit.records(root)).as_json()


def okf_conformance(visit: Visit, root: Root = None) -> object:
    """Which records lack the front matter that the Open Knowledge Format requires or recommends."""
    return okf.conformance(visit.records(root)).as_json()


def _one_kind(name: str, kind: IntegrityCode, what: str) -> Tool:
    def check(visit: Visit, root: Root = None) -> object:
        return integrity.validate(visit.records(root), kind).as_json()

    check.__doc__ = f"Find {what}. Gives `defects` and `signals`, as `validate` does."
    return Tool(check, name=name)


TOOLS = (
    Tool(validate),
    Tool(okf_conformance),
    _one_kind("find_singletons", IntegrityCode.SINGLETON, "the records that no link leads to or from"),
    _one_kind("find_dead_links", IntegrityCode.DEAD_LINK, "the links that lead to no single record"),
    _one_kind("check_reciprocity", IntegrityCode.RECIPROCITY, "supersessions that only one of their records states"),
    _one_kind("drift", IntegrityCode.DRIFT, "the records whose front matter and body links disagree"),
)
