"""What a table's stream tells beside its events: rulings, disputes, chat, presence, a rematch."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from pydantic import Field

from domain.model import Model
from service.players.access import Access
from service.players.callers import Caller
from service.players.policy import Policy
from service.queries.chat import ChatReader
from service.queries.chat_messages import ChatMessage
from service.queries.dispute_news import DisputeNews, RulingNews, news_in, rulings_in
from service.queries.views import Views
from service.store.notes import Notes
from service.store.redis.presence import Presence


class Present(Model):
    seats: tuple[bool, ...] = Field(
        description="By seat, whether its person has been connected, or has made a request, in the"
        " last minute."
    )


class PresenceNews(Present):
    type: Literal["presence"] = "presence"


Aside: TypeAlias = RulingNews | DisputeNews | ChatMessage | PresenceNews


@dataclass
class Heard:
    """How far one reader has got."""

    rulings: int
    disputes: int
    chat: int = 0
    present: tuple[bool, ...] = ()


@dataclass
class Asides:
    notes: Notes
    presence: Presence
    policy: Policy
    views: Views
    chat_reader: ChatReader

    def present(self, caller: Caller, table_id: str) -> Present:
        return Present(seats=self.presence.at(self.policy.access(table_id, caller).stored.table))

    def so_far(self, access: Access, *, resumes: bool) -> Heard:
        """A `seq` does not say which news its reader has had, so one who resumes gets it all."""
        table = access.stored.table
        known = len(self.notes.load(table.id).history)
        chat = self.chat_reader.latest(access) if access.reads_chat else 0
        return Heard(known, 0 if resumes else known, chat, self.presence.at(table))

    def of_disputes(
        self, access: Access, heard: Heard, names: bool
    ) -> tuple[list[RulingNews], list[DisputeNews]]:
        docket, news = self.notes.load(access.stored.table.id), []
        is_news = len(docket.history) > min(heard.rulings, heard.disputes)
        arbiters = self.views.arbiters_in(docket) if is_news else {}
        rulings = rulings_in(docket, heard.rulings, access.stored.table.seq, arbiters)
        if len(docket.history) > heard.disputes:
            translator = self.views.translator(access, names)
            news = news_in(docket, heard.disputes, access.reads_complaint_of, translator, arbiters)
        heard.rulings = heard.disputes = len(docket.history)
        return rulings, news

    def of_chat(self, access: Access, heard: Heard) -> list[ChatMessage]:
        said = self.chat_reader.after(access, heard.chat) if access.reads_chat else []
        heard.chat = said[-1].id if said else heard.chat
        return said

    def of_presence(self, access: Access, heard: Heard) -> list[PresenceNews]:
        before, heard.present = heard.present, self.presence.at(access.stored.table)
        return [] if heard.present == before else [PresenceNews(seats=heard.present)]
