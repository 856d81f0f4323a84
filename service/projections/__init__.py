"""What the workers derive from a table's events, one handler each."""
