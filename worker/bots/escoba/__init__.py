"""Bots for La Escoba, one module a level."""
