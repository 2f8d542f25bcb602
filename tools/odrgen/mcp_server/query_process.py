"""Runs a query in a process of its own, since nothing else can stop the SPARQL engine once it has started."""

import os
import pickle
import subprocess
import sys
import threading
from typing import NamedTuple

from odrgen.api.query_result import query_records
from odrgen.base.codes.front_codes import McpCode
from odrgen.base.diagnostics import OdrgenError, failure
from odrgen.mcp_server.workspace import Visit, Workspace
from odrgen.records.graph.roots import has_only_records

_GRACE_SECONDS = 5


class QueryRequest(NamedTuple):
    """A query and its limits, as sent to the process that runs it."""

    workspace: Workspace
    sparql: str
    include_proposed: bool
    rows: int
    seconds: float


def ask(request: QueryRequest) -> object:
    """Run a query in a new process, and return its JSON. Raise `OdrgenError` if it fails or runs out of time."""
    # With -P, no file of the repository can stand in for a module.
    command = [sys.executable, "-P", "-c", f"import {__name__} as process; process.answer()"]
    remedy = "Narrow the query: join its patterns on shared variables, and add a LIMIT."
    try:
        process = subprocess.run(command, input=pickle.dumps(request), stdout=subprocess.PIPE, timeout=request.seconds)
    except subprocess.TimeoutExpired:
        message = f"the query was stopped at the limit of {request.seconds:g} seconds"
        raise failure(McpCode.CUT_SHORT, message, None, remedy) from None
    if process.returncode:
        message = f"the query's process ended with the status {process.returncode}, perhaps for lack of memory"
        raise failure(McpCode.CUT_SHORT, message, None, remedy)
    outcome = pickle.loads(process.stdout)
    if isinstance(outcome, OdrgenError):
        raise outcome
    return outcome


def answer() -> None:
    """Read a request from stdin and write its outcome to stdout. This is the query process's entry point."""
    request: QueryRequest = pickle.load(sys.stdin.buffer)
    # If the server is killed, nobody else will stop this process.
    deadline = threading.Timer(request.seconds + _GRACE_SECONDS, os._exit, [1])
    deadline.daemon = True
    deadline.start()
    outcome: object
    try:
        with (visit := Visit(request.workspace)).fenced():
            if has_only_records(request.workspace.root, visit.project):
                result = query_records(visit.records(), None, request.sparql, limit=request.rows)
            else:
                result = visit.load(request.include_proposed).query(request.sparql, limit=request.rows)
            outcome = result.as_json()
    except OdrgenError as error:
        outcome = error
    pickle.dump(outcome, sys.stdout.buffer)
