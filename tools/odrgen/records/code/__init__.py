"""How records govern code: which files they cover, and whether the code keeps their invariants."""
