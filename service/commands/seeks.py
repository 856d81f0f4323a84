"""Asking for a game with anyone."""

from dataclasses import dataclass


@dataclass
class Seeks:
    pass
