"""A table's chat, as one reader may hear it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from domain.model import Model
from domain.table.state import PLAYER_NAME
from domain.times import stamp
from service.errors import Forbidden, RefusedError, Unauthenticated
from service.players.access import Access
from service.players.callers import Caller
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.queries.chat_messages import ChatMessage, ChatPage
from service.queries.history import Seq, at_most
from service.store.chat_log import ChatLog
from service.store.chat_message import Messages, StoredMessage, with_erasures
from service.store.folding import StoredTable


class ChatQuery(Model):
    after: Seq = Field(default=0, description="Start after this `id`.")
    limit: Annotated[int, at_most(1000)] = Field(
        default=200, ge=1, description="More than 1000 means 1000."
    )


@dataclass
class ChatReader:
    policy: Policy
    profiles: Profiles
    chat_log: ChatLog

    def page(self, caller: Caller, table_id: str, query: ChatQuery) -> ChatPage:
        access = self.policy.access(table_id, caller)
        if not access.reads_chat:
            raise outsider(caller)
        heard = self.after(access, query.after)
        last = heard[query.limit - 1].id if len(heard) > query.limit else None
        return ChatPage(messages=heard[: query.limit], next=last)

    def latest(self, access: Access) -> int:
        """Return the id of the last message, or 0."""
        return self.chat_log.count(access.stored.table)

    def after(self, access: Access, id: int) -> list[ChatMessage]:
        if not (messages := self.chat_log.read(access.stored.table, id)):
            return []
        reader = self.profiles.of([access.player], access.stored).get(access.player or "")
        blocks = reader.blocks if reader else ()
        shown = self.present(access.stored, messages, id + 1)
        return [each for each in shown if each.player not in blocks]

    def present(self, stored: StoredTable, messages: Messages, first: int) -> Iterator[ChatMessage]:
        """An erased player's messages are left out even before the stores have been cleared."""
        profiles = self.profiles.of((each.player for each in messages), stored)
        seats = {author_at(stored, seat): seat for seat in range(len(stored.table.seats))}

        def name_of(message: StoredMessage) -> str:
            profile = profiles.get(message.player or "")
            return (profile.name if profile else message.name) or PLAYER_NAME

        for id, each in enumerate(with_erasures(messages, lambda _: profiles), first):
            if each.author:
                yield ChatMessage(
                    id=id,
                    seat=seats.get(each.author, each.seat),
                    name=name_of(each),
                    player=each.player,
                    left=each.author not in seats,
                    text=each.text,
                    at=stamp(each.at),
                )


def author_at(stored: StoredTable, number: int) -> str | None:
    """Name the person in a seat as a message does, which is the same in whichever seat."""
    seat = stored.table.seats[number]
    return None if seat.occupancy is None else seat.player or stored.secrets.tokens[number]


def outsider(caller: Caller) -> RefusedError:
    rule = Unauthenticated.TOKEN_REQUIRED if caller.token is None else Forbidden.SEATS_ONLY
    return RefusedError(rule())
