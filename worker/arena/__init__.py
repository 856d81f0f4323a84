"""Bots against bots, in memory, on the same rules as the server."""
