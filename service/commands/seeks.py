"""Asking for a game with anyone."""

import time
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from domain.games import find_game
from domain.model import AsTyped, Flag, Model, Whole
from domain.options import Preset
from domain.table.refusals import Refused
from service.choices import GameName
from service.clock import SteadyClock
from service.commands.matching import Matchmaker
from service.commands.new_table import NewTables
from service.commands.requests import NewTable
from service.digests import digest
from service.errors import Invalid, Limited, NotFound, RefusedError, or_raise
from service.ops.limits import Limits, client_digest
from service.players.callers import Caller, require_unguessable
from service.players.club_tables import ClubTables
from service.players.policy import Policy
from service.queries.waiting import LONGEST_WAIT_SECONDS, Wait
from service.settings import Settings
from service.store.pairing import Pairing
from service.store.redis.keyring import Keyring
from service.store.redis.seeks import SeekStore
from service.store.redis.wakeups import Wakeups
from service.store.repository import until_done
from service.store.seek import Seek, Terms
from service.store.tables import Tables

# A long poll looks again this often, which keeps its seek alive and makes up for a lost wake-up.
LOOK_SECONDS = 5


class NewSeek(Model):
    game: GameName = Field(examples=["truco"])
    seats: Whole = Field(examples=[2])
    rules: Annotated[Preset, AsTyped] = "house"
    rated: Flag = Field(default=False, description="For players alone. Near ratings meet first.")
    club: str | None = Field(
        default=None, description="A club of yours, to meet its members alone."
    )


class SeekQuery(Model):
    wait: Wait = 0


class SeekView(Model):
    id: str = Field(description="Keep it secret: whoever has it can take your seat.")
    status: Literal["waiting", "matched", "expired"]
    waiting: int = Field(description="How many wait on these terms, you included; or else 0.")
    table: str | None = Field(description="The table's id, while it is `matched`.")
    invitation: str | None = Field(description="Yours alone. It lets you see the table and join.")


@dataclass
class Seeks:
    settings: Settings
    clock: SteadyClock
    database: Pairing
    keyring: Keyring
    seek_store: SeekStore
    wakeups: Wakeups
    tables: Tables
    policy: Policy
    club_tables: ClubTables
    limits: Limits
    new_tables: NewTables
    matchmaker: Matchmaker

    def create(self, caller: Caller, request: NewSeek) -> SeekView:
        game = or_raise(find_game(request.game))
        terms = Terms.model_validate(dict(request, game=game.name))
        self.new_tables.check(NewTable(**dict(terms)))
        player = (self.policy.require_player if terms.rated else self.policy.player_of)(caller)
        if terms.club is not None:
            self.club_tables.require_member(terms.club, player.id if player else None)
        key = caller.idempotency_key if player else require_unguessable(caller.idempotency_key)
        id = self.keyring.secret_for(key, "seek", caller.token_digest if player else "")[:48]
        seek = Seek(
            id=_stored_id(id),
            terms=terms,
            since=self.clock.now(),
            client=client_digest(caller.address),
            player=player.id if player else None,
            rating=self._rating(player.id, terms.game) if player and terms.rated else 0,
        )
        limit = self.settings.max_seeks if self.settings.rate_limit else None
        if not self.seek_store.add(seek, limit):
            raise RefusedError(Limited.TOO_MANY_SEEKS(limit=limit, seconds=5))
        if self._find(id).terms != terms:
            raise RefusedError(Invalid.KEY_REUSED())
        return self._ask_after(id)

    def get(self, caller: Caller, id: str, query: SeekQuery) -> SeekView:
        if not query.wait:
            return self._ask_after(id)
        give_up = time.monotonic() + min(query.wait, LONGEST_WAIT_SECONDS)
        with self.limits.held_open(caller.address), self.wakeups.watching(_stored_id(id)) as waiter:
            while True:
                view, left = self._ask_after(id), give_up - time.monotonic()
                if view.status != "waiting" or left <= 0:
                    return view
                waiter.wait(min(left, LOOK_SECONDS))

    def withdraw(self, id: str) -> None:
        def attempt(_: int) -> Seek | None:
            seek = self._find(id)
            if seek.is_over:
                return seek
            if not seek.match:
                self.seek_store.replace([seek.expired()])
            elif seek.is_withdrawn or self.seek_store.replace([seek.changed(is_withdrawn=True)]):
                self.matchmaker.advance(seek.match)
            seek = self._find(id)
            return seek if seek.is_over else None

        if until_done(attempt).match:
            raise RefusedError(Refused.ALREADY_STARTED())

    def _ask_after(self, id: str) -> SeekView:
        seek = self._find(id)
        # The matchmaker reads no club, so that it never waits for the database.
        if seek.terms.club and not (seek.match or seek.is_over) and not self._is_member(seek):
            self.seek_store.replace([seek.expired()])
            seek = self._find(id)
        # Whoever has just seen the table close must not be sent back to it.
        if seek.match and not seek.is_over and self._has_closed(seek.match.table):
            self.matchmaker.advance(seek.match)
            seek = self._find(id)
        match = seek.match if seek.status == "matched" else None
        return SeekView(
            id=id,
            status=seek.status,
            waiting=max(self.seek_store.note_asked(seek), 1) if seek.status == "waiting" else 0,
            table=match.table if match else None,
            invitation=match.invitation(seek.seat) if match else None,
        )

    def _is_member(self, seek: Seek) -> bool:
        return bool(self.club_tables.members_among(seek.terms.club or "", [seek.player]))

    def _has_closed(self, table_id: str | None) -> bool:
        return table_id is not None and bool(self.tables.load(table_id).table.closing)

    def _find(self, id: str) -> Seek:
        return or_raise(self.seek_store.find(_stored_id(id)) or NotFound.NO_SUCH_SEEK(id=id))

    def _rating(self, player: str, game: str) -> float:
        found = self.database.required().ratings.of([player]).get((player, game))
        return found.rating if found else 0


def _stored_id(id: str) -> str:
    return digest("seek", id)
