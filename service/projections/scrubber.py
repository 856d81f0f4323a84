"""Clearing erased names from the stores' files, where deleting a row or a key leaves them."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from service import logs
from service.commands.club_upkeep import ClubUpkeep
from service.players.profiles import Profiles
from service.projections.archiving import Archiver
from service.store.chat_log import ChatLog
from service.store.pairing import Pairing
from service.store.redis.append_only_files import AppendOnlyFiles
from service.store.redis.keys import is_table_id

SHORTEST_REST_SECONDS = 20
# A large store rests this many times as long as its last scrub took.
REST_FACTOR = 10


@dataclass
class Scrubber:
    database: Pairing
    profiles: Profiles
    archiver: Archiver
    chat_log: ChatLog
    club_upkeep: ClubUpkeep
    append_only_files: AppendOnlyFiles
    # It lists the old copies of Redis's files that `tapete serve` has in its folder.
    stale_files: Callable[[], Sequence[Path]]
    rests_until: float = 0
    has_warned: bool = False

    def scrub_if_due(self) -> None:
        if (began := time.monotonic()) < self.rests_until:
            return
        if ids := self.database.required().scrubbing.pending():
            try:
                self.scrub(ids)
            finally:
                now = time.monotonic()
                self.rests_until = now + max(SHORTEST_REST_SECONDS, REST_FACTOR * (now - began))

    def scrub(self, ids: Sequence[str]) -> None:
        sql, stale = self.database.required(), self.stale_files()
        for id in ids:  # Whoever erased it may have died before Redis was told.
            if is_table_id(id):
                self.archiver.remove_from_redis(id, None)
            elif erased := sql.players.read([id]):  # Any other id is a tournament's.
                self.profiles.copies.write(erased)
                self.chat_log.erase_author(id)
                self.club_upkeep.follow_player(erased[0])
        if not self.append_only_files.rewrite() and not self.has_warned:
            logs.warning(
                "Redis does not allow BGREWRITEAOF, so erased names stay in its append-only file"
                " until its next rewrite"
            )
            self.has_warned = True
        for path in stale:
            path.unlink(missing_ok=True)
        sql.scrubbing.rewrite_files()
        sql.scrubbing.mark_done(ids)
        logs.info("Erased names were cleared from the stores' files", erasures=len(ids))
