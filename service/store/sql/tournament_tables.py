"""What tournaments ask the database about their tables."""

from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa

from service.store.sql.database import DatabaseStore
from service.store.sql.results import LoggedResult
from service.store.sql.schema import notes, results

PAGE = 500

_RESULTS = sa.select(results.c.position, results.c.table_id, results.c.revision, results.c.result)


class TournamentTables(DatabaseStore):
    """Deleted tables' results are included, so that a match does not change when a table goes."""

    def results_after(self, position: int) -> list[LoggedResult]:
        found = _RESULTS.where(results.c.position > position).order_by(results.c.position)
        with self._database.read() as connection:
            return [LoggedResult(*row) for row in connection.execute(found.limit(PAGE))]

    def last_results(self, ids: Sequence[str]) -> dict[str, LoggedResult]:
        rows = self._among(_RESULTS.order_by(results.c.revision), results.c.table_id, ids)
        return {row.table_id: LoggedResult._make(row) for row in rows}

    def corrected(self, ids: Sequence[str]) -> dict[str, int]:
        """Give the last revision of each of these tables that has more than one."""
        found = sa.select(results.c.table_id, results.c.revision).where(results.c.revision > 0)
        rows = self._among(found.order_by(results.c.revision), results.c.table_id, ids)
        return {row.table_id: row.revision for row in rows}

    def with_notes(self, ids: Sequence[str]) -> set[str]:
        rows = self._among(sa.select(notes.c.table_id).distinct(), notes.c.table_id, ids)
        return {row.table_id for row in rows}

    def _among(
        self, query: sa.Select[Any], column: sa.Column[str], ids: Sequence[str]
    ) -> Iterator[sa.Row[Any]]:
        for start in range(0, len(ids), PAGE):
            with self._database.read() as connection:
                rows = connection.execute(query.where(column.in_(ids[start : start + PAGE]))).all()
            yield from rows
