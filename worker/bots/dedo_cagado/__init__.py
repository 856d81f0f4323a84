"""Bots for Dedo Cagado, one module a level."""
