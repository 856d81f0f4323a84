"""Recovery codes."""

from dataclasses import dataclass


@dataclass
class Recoveries:
    pass
