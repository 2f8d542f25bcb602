"""How records govern code: which files they cover, and whether their invariants hold."""
