"""The checks that `odrgen check` runs. Each gate returns a `GateResult`, and has a row in `gate_table.GATES`."""
