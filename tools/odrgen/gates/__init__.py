"""Checks for CI, one module a gate. Each has a `NAME`, and a `check` that returns a `GateResult`."""
