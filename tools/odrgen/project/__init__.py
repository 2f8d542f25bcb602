"""The project file: finding it, checking it, and resolving its paths."""
