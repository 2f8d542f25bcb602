"""Recovers decisions from git history, deterministically and with evidence that can be checked."""
