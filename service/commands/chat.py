"""Speaking at a table."""

from dataclasses import dataclass


@dataclass
class Chat:
    pass
