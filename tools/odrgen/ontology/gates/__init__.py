"""Checks for CI, one module a gate. Each has a `NAME`, a `check` that returns a `GateResult`, and a row in `table`."""
