"""Bots for Truco, one module a level."""
