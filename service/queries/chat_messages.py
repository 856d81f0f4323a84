"""Chat as it is served. The terminal reads it too, so this imports no store."""

from typing import Literal

from pydantic import Field

from domain.model import Model
from domain.times import Stamp


class ChatMessage(Model):
    type: Literal["chat"] = "chat"
    id: int = Field(description="Rises with each message at the table.")
    seat: int = Field(description="Its author's seat now, or the one that it has `left`.")
    name: str = Field(description="Its author's name.")
    player: str | None = Field(description="Its author's id, unless that is a guest.")
    left: bool = Field(description="Its author has gone, and `seat` may be somebody else's.")
    text: str = Field(description="Plain text. Escape it wherever you show it.")
    at: Stamp


class ChatPage(Model):
    messages: list[ChatMessage]
    next: int | None = Field(description="The next page's `after`; null on the last page.")
