"""SHACL's constraint components, a module for each family. Each module's `RULES` maps parameters to their rules."""
