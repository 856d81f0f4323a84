"""Blocks and bans."""

from dataclasses import dataclass


@dataclass
class Moderation:
    pass
