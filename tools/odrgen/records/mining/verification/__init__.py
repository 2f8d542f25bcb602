"""Verification of the git evidence that a record cites for its options."""
