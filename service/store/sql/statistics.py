"""Each player's figures at each table, and running totals that change in the same transaction."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import reduce

import sqlalchemy as sa

from domain.table.figures import Figures
from service.store.entries import EndedTable, FiguresRow
from service.store.sql.database import DatabaseStore
from service.store.sql.schema import player_figures, player_totals

# The `against` of the totals of all a player's tables.
ANYONE = ""
PLAYERS_A_RECOUNT = 20


def _adding(where: str, sign: str = "+") -> sa.TextClause:
    """Make the statement that adds some figures to their totals, or takes them away."""
    sums = ", ".join(f"{sign}sum(own.{name})" for name in Figures._fields)
    added = ", ".join(f"{name} = total.{name} + excluded.{name}" for name in Figures._fields)
    # Joined with itself, a row stands for `ANYONE`.
    against = f"CASE WHEN other.side = own.side THEN '{ANYONE}' ELSE other.player_id END"
    return sa.text(f"""
        INSERT INTO player_totals AS total
            (player_id, against, game, listed, {", ".join(Figures._fields)})
        SELECT own.player_id, {against}, own.game, own.listed, {sums}
        FROM player_figures own JOIN player_figures other ON other.table_id = own.table_id
            AND (other.side <> own.side OR other.player_id = own.player_id)
        WHERE {where} GROUP BY 1, 2, 3, 4
        ON CONFLICT (player_id, against, game, listed) DO UPDATE SET {added}
    """)


_ADD_TABLE, _SUBTRACT_TABLE = (_adding("own.table_id = :table", sign) for sign in "+-")
_ADD_PLAYERS = _adding("own.player_id > :after AND own.player_id <= :last")
_OF_TABLES = player_figures.select().where(
    player_figures.c.table_id.in_(sa.bindparam("tables", expanding=True))
)
_TOTALS = sa.select(player_totals.c.game, player_totals.c.listed)
_TOTALS = _TOTALS.add_columns(*(player_totals.c[name] for name in Figures._fields)).where(
    player_totals.c.player_id == sa.bindparam("player"),
    player_totals.c.against == sa.bindparam("against"),
)


class Statistics(DatabaseStore):
    def total(
        self, player_id: str, against: str | None, game: str | None, *, unlisted_too: bool
    ) -> Figures:
        """It reads at most two rows for each game, however long the player's history."""
        with self._database.read() as connection:
            rows = connection.execute(_TOTALS, {"player": player_id, "against": against or ANYONE})
            wanted = (
                Figures(*row[2:])
                for row in rows.all()
                if game in (None, row.game) and (row.listed or unlisted_too)
            )
        return reduce(Figures.plus, wanted, Figures())

    def of_tables(self, table_ids: Collection[str]) -> dict[str, list[FiguresRow]]:
        with self._database.read() as connection:
            return _of_tables(connection, table_ids)

    def restore(self, table_id: str, rows: Sequence[FiguresRow]) -> None:
        """Store the figures that an export has for a deleted table."""
        with self._database.write() as connection:
            _replace(connection, table_id, _of_tables(connection, [table_id])[table_id], rows)

    def recount(self) -> None:
        """Make the totals again from the figures, a few players at a time."""
        column, after = player_figures.c.player_id, ""
        following = sa.select(column).where(column > sa.bindparam("after")).distinct()
        following = following.order_by(column).limit(PLAYERS_A_RECOUNT)
        while True:
            with self._database.write() as connection:
                stale = player_totals.delete().where(player_totals.c.player_id > after)
                if not (players := connection.scalars(following, {"after": after}).all()):
                    connection.execute(stale)
                    return
                connection.execute(stale.where(player_totals.c.player_id <= players[-1]))
                connection.execute(_ADD_PLAYERS, {"after": after, "last": players[-1]})
            after = players[-1]


def file(connection: sa.Connection, ended: EndedTable) -> None:
    """Store the table's figures, or else keep those that are here, with its present result."""
    if ended.has_players:
        had = _of_tables(connection, [ended.id])[ended.id]
        rows = ended.figures or [each.with_winners(ended.winners) for each in had]
        _replace(connection, ended.id, had, rows)


def _replace(
    connection: sa.Connection, table_id: str, had: Sequence[FiguresRow], rows: Sequence[FiguresRow]
) -> None:
    if set(had) == set(rows):
        return
    if had:
        connection.execute(_SUBTRACT_TABLE, {"table": table_id})
        connection.execute(player_figures.delete().where(player_figures.c.table_id == table_id))
    if rows:
        values = [dict(each, table_id=table_id) for each in rows]
        connection.execute(player_figures.insert(), values)
        connection.execute(_ADD_TABLE, {"table": table_id})


def _of_tables(
    connection: sa.Connection, table_ids: Collection[str]
) -> dict[str, list[FiguresRow]]:
    found = defaultdict(list)
    for row in connection.execute(_OF_TABLES, {"tables": list(table_ids)}).mappings():
        # It is not validated, so that a rebuild can read a damaged row, and replace it.
        found[row["table_id"]].append(FiguresRow.model_construct(**dict(row)))
    return found
