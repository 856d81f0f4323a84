"""A table and its events as text for a terminal."""
