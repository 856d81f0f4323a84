"""Settling disputes, through the API, as players and an arbiter would."""
