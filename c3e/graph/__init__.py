"""State, wiring and routing."""
