"""Edits of records. Each is planned and proved first, and keeps every byte that it need not change."""
