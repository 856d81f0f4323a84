"""Drawing tables and reports, and reading what a player types."""
