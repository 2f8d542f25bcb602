"""Text formats read into values that remember their lines."""
