"""Reads decision records, in the markups and styles that teams write them in."""
