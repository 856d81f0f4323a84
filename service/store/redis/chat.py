"""Tables' chat in Redis."""

from dataclasses import dataclass


@dataclass
class ChatStore:
    pass
