"""Speaking at a table."""

import re
from dataclasses import dataclass
from math import ceil
from typing import Annotated

from pydantic import AfterValidator, Field
from pydantic_core import PydanticCustomError

from domain.model import Model
from service.clock import SteadyClock
from service.errors import Conflict, Invalid, Limited, RefusedError, Unauthenticated
from service.names import require_visible
from service.players.callers import Caller, seat_key
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.queries.chat import ChatReader, author_at, outsider
from service.queries.chat_messages import ChatMessage
from service.settings import Settings
from service.store.chat_log import ChatLog
from service.store.chat_message import LONGEST_TEXT, Messages, StoredMessage
from service.store.folding import StoredTable
from service.store.redis.wakeups import Wakeups

# A seat has this many before the deal and as many after, so a passer-by cannot spend the game's.
MOST_MESSAGES = 300
BURST, BURST_MS = 10, 30_000

_LINE_BREAKS = re.compile("[\t-\r\x85\u2028\u2029]+")
# Control characters, and the marks that reverse the text after them.
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def _one_line(typed: str) -> str:
    """With no second line, a message cannot pass for two people's."""
    text = _LINE_BREAKS.sub(" ", typed)
    if _CONTROL.search(text):
        raise PydanticCustomError("printable", "holds a control character")
    return require_visible(text.strip())


Text = Annotated[str, Field(min_length=1, max_length=LONGEST_TEXT), AfterValidator(_one_line)]


class NewMessage(Model):
    text: Text = Field(examples=["Good luck!"], description="Line breaks and tabs become spaces.")


@dataclass
class Chat:
    settings: Settings
    clock: SteadyClock
    policy: Policy
    profiles: Profiles
    chat_log: ChatLog
    chat_reader: ChatReader
    wakeups: Wakeups

    def say(self, caller: Caller, table_id: str, request: NewMessage) -> ChatMessage:
        access = self.policy.access(table_id, caller)
        if access.seat is None:
            raise outsider(caller)
        new = self._draft(access.stored, access.seat, request.text, seat_key(caller))

        def decide(here: Messages) -> Messages:
            if _place_of_key(here, new.key):
                return []
            self._require_room(here, new)
            at = max(self.clock.now(), here[-1].at + 1 if here else 0)
            return [new.model_copy(update={"at": at})]

        chat = self.chat_log.extend(table_id, decide)
        # An erasure that raced with this may have cleared the stores already.
        if new.player and not self.profiles.names([new.player]):
            self.chat_log.erase_author(new.player)
            raise RefusedError(Unauthenticated.WRONG_TOKEN())
        id = _place_of_key(chat, new.key) or len(chat)
        if chat[id - 1].text != new.text:
            raise RefusedError(Invalid.KEY_REUSED())
        # A repeat announces too, since the first try may have died before it could.
        self.wakeups.announce(table_id)
        return next(self.chat_reader.present(access.stored, [chat[id - 1]], id))

    def _draft(self, stored: StoredTable, number: int, text: str, key: str | None) -> StoredMessage:
        seat = stored.table.seats[number]
        return StoredMessage(
            at=self.clock.now(),
            seat=number,
            in_lobby=not stored.table.match.round_number,
            text=text,
            player=seat.player,
            guest=None if seat.player else author_at(stored, number),
            name=None if seat.player else seat.name,
            key=key,
        )

    def _require_room(self, here: Messages, new: StoredMessage) -> None:
        """Count by seat and by person, so that neither moving nor joining again starts afresh."""
        own = [each for each in here if each.seat == new.seat or each.author == new.author]
        if sum(each.in_lobby == new.in_lobby for each in own) >= MOST_MESSAGES:
            raise RefusedError(Conflict.CHAT_FULL(limit=MOST_MESSAGES))
        wait_ms = own[-BURST].at + BURST_MS - new.at if len(own) >= BURST else 0
        if self.settings.rate_limit and wait_ms > 0:
            raise RefusedError(Limited.CHATTING_TOO_FAST(seconds=ceil(wait_ms / 1000)))


def _place_of_key(chat: Messages, key: str | None) -> int | None:
    return next((id for id, each in enumerate(chat, 1) if key and each.key == key), None)
