"""The chat of archived tables."""

from contextlib import suppress
from functools import partial

import sqlalchemy as sa

from service.errors import CorruptTableError, NotFound, RefusedError
from service.store.chat_message import Extend, Messages, parse_messages, with_erasures
from service.store.profile import Account
from service.store.sql.archive import head_of
from service.store.sql.database import DatabaseStore
from service.store.sql.schema import chat, players

_ID = sa.bindparam("table", type_=sa.Text)
_COUNT = sa.select(sa.func.count()).where(chat.c.table_id == _ID)
_AFTER = (
    sa.select(chat.c.message)
    .where(chat.c.table_id == _ID, chat.c.number > sa.bindparam("after", type_=sa.BigInteger))
    .order_by(chat.c.number)
)


class ArchivedChat(DatabaseStore):
    def count(self, table_id: str) -> int:
        return int(self._database.scalars(_COUNT, table=table_id)[0])

    def read(self, table_id: str, after: int = 0) -> Messages:
        return parse_messages(table_id, self._database.scalars(_AFTER, table=table_id, after=after))

    def extend(self, table_id: str, decide: Extend) -> Messages:
        """Erasures are looked up under the same lock, so no race brings an erased message in."""
        with self._database.write() as connection:
            if head_of(connection, table_id) is None:
                raise RefusedError(NotFound.NO_SUCH_TABLE(id=table_id))
            stored = connection.scalars(_AFTER, {"table": table_id, "after": 0})
            here = parse_messages(table_id, stored)
            added = with_erasures(decide(here), partial(_accounts, connection))
            for number, each in enumerate(added, len(here) + 1):
                row = {"table_id": table_id, "number": number, "player_id": each.player}
                message = each.model_dump_json().encode()
                connection.execute(chat.insert(), row | {"message": message})
            return [*here, *added]

    def erase_author(self, player: str) -> None:
        own = sa.select(chat.c.table_id, chat.c.number, chat.c.message)
        with self._database.write() as connection:
            for id, number, stored in connection.execute(own.filter_by(player_id=player)).all():
                erased = b""
                with suppress(CorruptTableError):  # A damaged message loses its bytes all the same.
                    erased = parse_messages(id, [stored])[0].erased().model_dump_json().encode()
                row = chat.update().filter_by(table_id=id, number=number)
                connection.execute(row.values(player_id=None, message=erased))


def _accounts(connection: sa.Connection, ids: list[str]) -> dict[str, Account]:
    found = connection.scalars(sa.select(players.c.profile).where(players.c.id.in_(ids)))
    return {each.id: each for each in map(Account.model_validate_json, found)}
