"""The socket's messages. Each is a JSON text with a `type`."""

from typing import Annotated, Literal, TypeAlias

from pydantic import Field, JsonValue

from api.context import LONGEST_KEY
from api.problems import Problem
from domain.language import Language
from domain.model import Model
from domain.table.receipts import Receipt
from domain.table.view import View
from service.queries.asides import Aside
from service.queries.history import Seq
from service.queries.narration import ToldEvent
from service.queries.waiting import Following


class Hello(Following):
    """The client's first message."""

    type: Literal["hello"]
    token: str | None = Field(default=None, description="Without one, you are a spectator.")
    language: Language | None = Field(
        default=None, description="In place of `Accept-Language`, which a browser chooses itself."
    )
    heartbeats: bool = Field(default=False, description="Ask for each `Heartbeat`.")


class Command(Model):
    """A seat's command. Commands are carried out one at a time, in order."""

    type: Literal["command"]
    id: str = Field(description="Any text. The answer repeats it.")
    sent: dict[str, JsonValue] = Field(
        description="An entry of `legal`, or a `resign`, `resume`, `leave` or `key` as its receipt"
        " will state it."
    )
    turn: Seq | None = Field(default=None, description="Refuse the action on any other turn.")
    key: Annotated[str, Field(max_length=LONGEST_KEY)] | None = Field(
        default=None, description="As the header `Idempotency-Key`."
    )
    signature: str | None = Field(default=None, description="As the header `Tapete-Signature`.")


class Update(Model):
    """New events, and the view after them. The first has no events, and comes at once."""

    type: Literal["update"] = "update"
    events: list[ToldEvent]
    view: View | None = Field(description="Null in the midst of a backlog.")


class Heartbeat(Model):
    """Sent when a stream would send its own, for a browser, which cannot see pings."""

    type: Literal["heartbeat"] = "heartbeat"


class Done(Model):
    """The command was recorded. Its `update` may come before this or after it."""

    type: Literal["done"] = "done"
    id: str
    receipt: Receipt


class Refused(Model):
    type: Literal["refused"] = "refused"
    id: str | None = Field(description="Null if it answers no command.")
    problem: Problem


FromClient: TypeAlias = Hello | Command
FromServer: TypeAlias = Update | Heartbeat | Done | Refused | Aside
