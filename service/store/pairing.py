"""Refuse a Redis and a database that do not belong together."""

from typing import TYPE_CHECKING

from service.errors import NotOffered, or_raise
from service.settings import Settings, SettingsError
from service.store.redis.archiving import Archiving

if TYPE_CHECKING:
    from service.store.sql.archive import Archive
    from service.store.sql.store import SqlStore


class Pairing:
    def __init__(self, settings: Settings, redis: Archiving) -> None:
        self._redis = redis
        self._store: SqlStore | None = None
        self.database_id: str | None = None
        if settings.database_url:
            from service.store.sql import store  # SQLAlchemy is slow to import.

            self._store = store.SqlStore(settings.database_url.get_secret_value())

    def checked(self, *, adopt: bool = False) -> "SqlStore | None":
        """Migrate and pair the database. Return None if this Redis has never had one."""
        if self._store is None:
            if self._redis.paired_database():
                raise SettingsError(
                    "This Redis keeps its ended games in a database, and TAPETE_DATABASE_URL is"
                    " not set. Set it to that database."
                )
        elif self.database_id is None:
            self.database_id = self._pair(self._store, adopt)
        return self._store

    def required(self) -> "SqlStore":
        return or_raise(self.checked() or NotOffered.NO_DATABASE())

    def archive(self) -> "Archive | None":
        return sql.archive if (sql := self.checked()) else None

    def restore_pairing(self) -> None:
        """Redis forgets its database if it is emptied, or fails over just after the pairing."""
        if self.database_id and not self._redis.paired_database():
            self._redis.pair_with(self.database_id)

    def close(self) -> None:
        if self._store:
            self._store.database.close()

    def _pair(self, store: "SqlStore", adopt: bool) -> str:
        store.database.migrate()
        # The database is read first and written last, so a pairing half done is never refused.
        ours, was_paired = store.database.identity()
        theirs = self._redis.paired_database()
        if theirs is None and was_paired and not adopt:
            raise SettingsError(
                "The database at TAPETE_DATABASE_URL belongs to another Redis. Check REDIS_URL."
                " If that Redis is lost, `tapete rebuild --adopt-database` puts this one in its"
                " place."
            )
        if (theirs or self._redis.pair_with(ours)) != ours:
            raise SettingsError(
                "This Redis keeps its ended games in another database than the one at"
                " TAPETE_DATABASE_URL. Name that one, or restore it from a backup. If it is lost,"
                " `tapete rebuild --adopt-database` puts this one in its place."
            )
        if not was_paired:
            store.database.mark_paired()
        return ours
