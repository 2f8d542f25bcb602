"""Recovering decisions from git history: deterministic, and with evidence that can be checked."""
