"""A table's chat, as one reader may hear it."""

from dataclasses import dataclass
from typing import Literal

from pydantic import Field

from domain.model import Model
from domain.times import Stamp
from service.players.policy import Access


class ChatMessage(Model):
    type: Literal["chat"] = "chat"
    id: int = Field(description="Rises with each message at the table.")
    seat: int
    text: str
    at: Stamp


@dataclass
class ChatReader:
    def latest(self, access: Access) -> int:
        """Return the id of the last message, or 0."""
        return 0

    def after(self, access: Access, id: int) -> list[ChatMessage]:
        return []
