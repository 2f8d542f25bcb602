"""Comparing graphs by meaning, and marking the changes that break their users."""
