"""Putting seekers at tables."""

from dataclasses import dataclass


@dataclass
class Matchmaker:
    pass
