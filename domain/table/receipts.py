"""Receipts and notices: the server's signed statements that it recorded or refused a command."""

from typing import ClassVar, Literal

from pydantic import Field, JsonValue

from domain.model import Model
from domain.times import SignedStamp


class Receipt(Model):
    """The server's signed word that it recorded `sent`. Keep it: an audit checks it later."""

    purpose: ClassVar[Literal["receipt", "notice"]] = "receipt"

    table: str
    commitment: str
    seat: int
    sent: dict[str, JsonValue]
    seq: int = Field(description="The command's last event.")
    hash: str
    key_id: str
    signature: str


class Notice(Receipt):
    """The server's signed word that it refused `sent`. Keep it: an audit checks it later."""

    purpose = "notice"

    seq: int = Field(description="The event that the table had reached.")
    at: SignedStamp
    code: str = Field(description="Why it was refused.")
    turn: int | None = Field(description="The `turn` that was sent as a guard, if any.")
    signed_seq: int | None = Field(description="The `seq` in its `Tapete-Signature`, if any.")
