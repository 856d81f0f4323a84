"""Whatever writes to a table: the one write path, creating a table, and its seats."""
