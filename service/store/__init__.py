"""Everything that knows a Redis key or command. docs/storage.md describes the layout."""
