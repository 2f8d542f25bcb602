"""Rows with named columns, from whichever format a table was saved in."""
