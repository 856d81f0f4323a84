"""Dedo Cagado: draw blind, lay down pairs, and do not be left with the odd card."""
