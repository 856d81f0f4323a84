"""What a caller may do at a table before it starts, and whom it waits for."""

from dataclasses import dataclass


@dataclass
class Lobbies:
    pass
