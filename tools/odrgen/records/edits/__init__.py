"""Edits to records. Each is planned and verified before it is written, and keeps every byte it need not change."""
