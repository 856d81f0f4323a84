"""Who may keep a player a seat, and at how many tables."""

from dataclasses import dataclass


@dataclass
class Invitations:
    pass
