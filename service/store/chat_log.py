"""A table's chat, in whichever store holds the table."""

from dataclasses import dataclass


@dataclass
class ChatLog:
    pass
