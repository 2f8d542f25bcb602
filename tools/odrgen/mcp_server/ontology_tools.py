"""Tools that ask the project's ontology."""

import json
import tempfile
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import Field

from odrgen.base.codes.front_codes import McpCode
from odrgen.base.diagnostics import Diagnostic, OdrgenError, failure
from odrgen.mcp_server.query_process import QueryRequest, ask
from odrgen.mcp_server.tools import Tool
from odrgen.mcp_server.workspace import Visit

IncludeProposed = Annotated[bool, Field(description="Let records that are only proposed declare terms too.")]
Format = Literal["json", "yaml", "turtle", "trig", "ntriples", "nquads", "rdfxml", "jsonld"]


def explain_term(
    visit: Visit,
    term: Annotated[
        str, Field(description="A local name, a prefixed name, an IRI or a schema path (`lines[].price`).")
    ],
    include_proposed: IncludeProposed = False,
) -> object:
    """Who decided a term of the ontology, where its meaning comes from, and which shapes and profiles use it."""
    return visit.load(include_proposed).explain(term).as_json()


def query(
    visit: Visit,
    sparql: Annotated[str, Field(description="The text of a SELECT, ASK, CONSTRUCT or DESCRIBE query.")],
    limit: Annotated[int, Field(ge=1, le=10_000, description="The most rows to return.")] = 200,
    timeout_seconds: Annotated[float, Field(gt=0, le=120, description="When to stop, compiling included.")] = 30,
    include_proposed: IncludeProposed = False,
) -> object:
    """Run SPARQL over the ontology's classes, shapes, vocabularies, profiles and decisions. Gives SPARQL results JSON,
    with `truncated` and `total_rows` where rows were left out. The project's own prefix and the usual ones (owl, rdfs,
    sh, skos, dct) are declared already. Updates, SERVICE and FROM are refused."""
    return ask(QueryRequest(visit.workspace, sparql, include_proposed, limit, timeout_seconds))


def validate_data(
    visit: Visit,
    path: Annotated[str | None, Field(description="A JSON, YAML or RDF file in the repository.")] = None,
    document: Annotated[dict[str, Any] | list[Any] | None, Field(description="A JSON object or array.")] = None,
    text: Annotated[str, Field(description="A document's source, in `format`.")] = "",
    format: Annotated[Format, Field(description="The syntax of `text`.")] = "json",
    profile: Annotated[str | None, Field(description="Judge by this profile's shapes instead of the base's.")] = None,
    definition: Annotated[
        str | None, Field(description="Judge it as this definition of the schema, such as an OpenAPI component.")
    ] = None,
) -> object:
    """Judge one document by the ontology's shapes. Give exactly one of `path`, `document` and `text`. The verdict is
    `files[0].conforms`; each of its `results` has a JSON Pointer, a severity and a message."""
    if [bool(path), document is not None, bool(text)].count(True) != 1:
        raise failure(McpCode.ARGUMENTS, "there must be one document", None, "Give one of path, document and text.")
    if path:
        from odrgen.ontology.data.documents import is_one_document

        # Besides, `-` would read the server's own standard input.
        if not is_one_document([visit.path(path)]):
            raise failure(McpCode.ARGUMENTS, f"{path!r} is not one document", None, "Name one JSON, YAML or RDF file.")
        return _validate_file(visit, Path(path), profile, definition)
    name = f"document.{format if text else 'json'}"
    with tempfile.TemporaryDirectory(prefix="odrgen-") as folder:
        file = Path(folder, name)
        file.write_bytes((text or json.dumps(document, indent=2)).encode(errors="surrogatepass"))
        return _validate_file(visit, file, profile, definition, name)


def _validate_file(
    visit: Visit, file: Path, profile: str | None, definition: str | None, name: str | None = None
) -> object:
    """Validate one file. If it is a temporary file, `name` is what the result calls it."""
    result = visit.load().validate(file, profile=profile, definition=definition)
    alias = Path(name) if name else file
    if faults := result.files[0].diagnostics:
        raise OdrgenError(*(_renamed(fault, file, alias) for fault in faults))
    return replace(result, files=(replace(result.files[0], file=alias),)).as_json()


def _violations_first(answer: dict[str, Any]) -> object:
    (file,) = answer["files"]
    results = sorted(file["results"], key=lambda result: result["severity"] != "Violation")
    return {**answer, "files": [{**file, "results": results}]}


def _renamed(fault: Diagnostic, file: Path, alias: Path) -> Diagnostic:
    location = fault.location
    return replace(fault, location=replace(location, path=alias)) if location and location.path == file else fault


TOOLS = (Tool(explain_term), Tool(query), Tool(validate_data, leading=("files",), arranged=_violations_first))
