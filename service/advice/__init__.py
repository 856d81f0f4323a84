"""Hints and reviews: asking the workers for them, and reading what they wrote."""
