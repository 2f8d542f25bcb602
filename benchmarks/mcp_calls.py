"""A repeated MCP call on 1,000 records, beside the same call as the server's first."""

import json
import statistics
import subprocess
import time

from harness import ODRGEN, Figure

from records import write_records

RECORDS, LEAST_TIMES, REPEATS = 1000, 10, 5

_CALLS = {
    "list": {},
    "search": {"query": "Which worker holds the ledger?"},
    "read": {"id": "500"},
    "validate": {},
    "task_briefing": {"task": "Revisit choice 500"},
}
_GREETING = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "benchmark", "version": "1"}}


def _send(server, **message):
    print(json.dumps({"jsonrpc": "2.0", **message}), file=server.stdin, flush=True)


def _seconds(server, number, method, parameters):
    started = time.perf_counter()
    _send(server, id=number, method=method, params=parameters)
    line = server.stdout.readline()
    seconds, reply = time.perf_counter() - started, json.loads(line)
    if "result" not in reply or reply["result"].get("isError"):
        raise SystemExit(f"{parameters} failed: {reply}")
    return seconds


def _first_and_repeated(scratch, tool):
    """Start a server, which is not timed, and time one call again and again."""
    command = [ODRGEN, "mcp", "--brief", "--root", "adr"]
    with subprocess.Popen(command, cwd=scratch, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as server:
        _seconds(server, 0, "initialize", _GREETING)
        _send(server, method="notifications/initialized")
        call = {"name": tool, "arguments": _CALLS[tool]}
        first, *later = (_seconds(server, number, "tools/call", call) for number in range(1, REPEATS + 2))
    return first, statistics.median(later)


def run(options, scratch):
    write_records(scratch / "adr", RECORDS)
    for tool in _CALLS:
        pairs = [_first_and_repeated(scratch, tool) for _ in range(options.rounds)]
        speed_up = statistics.median(first / repeated for first, repeated in pairs)
        first, repeated = map(statistics.median, zip(*pairs, strict=True))
        times = f"{repeated:.3f} s against {first:.2f} s (target: at least {LEAST_TIMES}x)"
        text = f"a repeated `{tool}` on {RECORDS:,} records is {speed_up:.1f}x as fast as the first, {times}"
        yield Figure(text, speed_up >= LEAST_TIMES)
