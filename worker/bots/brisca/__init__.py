"""Bots for La Brisca, one module a level."""
