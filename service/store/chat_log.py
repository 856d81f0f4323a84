"""A table's chat, in whichever store holds the table. It is copied before it leaves Redis."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from domain.table.state import Table
from service.errors import NotFound, RefusedError
from service.store.chat_message import Extend, Messages
from service.store.entries import EVENTS
from service.store.pairing import Pairing
from service.store.redis.chat import ChatStore
from service.store.repository import until_done
from service.store.tiered_log import TieredLog

if TYPE_CHECKING:
    from service.store.sql.chat import ArchivedChat


@dataclass
class ChatLog:
    chat_store: ChatStore
    log: TieredLog
    database: Pairing

    def count(self, table: Table) -> int:
        if count := self.chat_store.count(table.id):
            return count
        archived = self._archived(table.id) if table.closing else None
        return archived.count(table.id) if archived else 0

    def read(self, table: Table, after: int = 0) -> Messages:
        if (found := self.chat_store.read(table.id, after)) is not None:
            return found
        archived = self._archived(table.id) if table.closing else None
        return archived.read(table.id, after) if archived else []

    def extend(self, table_id: str, decide: Extend) -> Messages:
        """Add what `decide` asks for, atomically, and return the whole chat."""

        def attempt(_: int) -> Messages | None:
            here = self.chat_store.read(table_id) or []
            if self.log.redis.exists(EVENTS, table_id):
                added = decide(here)
                is_done = not added or self.chat_store.append(table_id, len(here), added)
                return [*here, *added] if is_done else None
            if archived := self._archived(table_id):
                return archived.extend(table_id, decide)
            raise RefusedError(NotFound.NO_SUCH_TABLE(id=table_id))

        return until_done(attempt)

    def erase_author(self, player: str) -> None:
        """Call this once the database has the erasure, which keeps out what is being archived."""
        self.chat_store.erase_author(player)
        self.database.required().chat.erase_author(player)

    def _archived(self, table_id: str) -> "ArchivedChat | None":
        return self.database.required().chat if self.log.archive_of(EVENTS, table_id) else None
