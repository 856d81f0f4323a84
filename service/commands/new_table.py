"""Opening tables: new ones, and rematches."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from domain.chance import commitment_to
from domain.games import find_game
from domain.language import Refusal
from domain.malformed import Malformed, not_a_choice
from domain.options import LENGTHS, conflicting
from domain.table.decide import open_table
from domain.table.events import TableCreated
from domain.table.view import View
from domain.times import stamp
from service.clock import SteadyClock
from service.commands.invitations import Invitations
from service.commands.requests import NewTable
from service.commands.write import TableWriter
from service.digests import keyed_digest
from service.errors import Conflict, Forbidden, Invalid, RefusedError, or_raise
from service.ops.limits import Limits
from service.players.access import Access
from service.players.callers import Caller, require_unguessable, token_digest
from service.players.club_tables import ClubTables
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.players.tokens import table_token
from service.queries.views import Views
from service.settings import Settings
from service.store.entries import Private
from service.store.folding import StoredTable
from service.store.notes import Notes, RematchOpened
from service.store.redis.archiving import Archiving
from service.store.redis.keyring import Keyring
from service.store.redis.keys import shard_names
from service.store.redis.wakeups import Wakeups
from service.store.repository import until_done
from service.store.tables import Tables
from service.store.tiered_log import TieredLog

# How many rematches of one table may be opened, each after the one before was abandoned.
MOST_REMATCHES = 10


@dataclass
class NewTables:
    settings: Settings
    clock: SteadyClock
    log: TieredLog
    tables: Tables
    notes: Notes
    archiving: Archiving
    keyring: Keyring
    wakeups: Wakeups
    profiles: Profiles
    policy: Policy
    club_tables: ClubTables
    views: Views
    limits: Limits
    invitations: Invitations
    writer: TableWriter

    def create(self, caller: Caller, request: NewTable) -> View:
        opener, terms = self.policy.known_player(caller), self._terms(request)
        if request.club is not None:
            club = self.club_tables.require_member(request.club, opener)
            self.club_tables.require_invitees(request.club, terms["reserved"])
            terms["listed"] &= club.public
        # Nobody has a seat yet, so a token proves nothing here and cannot excuse a short key.
        key = require_unguessable(caller.idempotency_key)
        ids = self._candidate_ids(self.keyring.secret_for(key, "table"))
        opened = self._open(caller, ids, terms, _opened_by(opener), is_new=not key)
        # The match has every option, even where an old charter left out those at their defaults.
        charter = dict(opened.table.charter, options=opened.table.match.options.model_dump())
        if any(charter[name] != value for name, value in terms.items()):
            raise RefusedError(Invalid.KEY_REUSED())
        return _for_host(opened, self.views.named(opened, None))

    def check(self, request: NewTable) -> None:
        """Refuse terms on which no table could be opened."""
        self._terms(request)

    def open_matched(
        self, key: str, request: NewTable, invitations: Sequence[str], players: Sequence[str] = ()
    ) -> str:
        """Keep each seat for one invitation, and for one of any `players`. It is safe to repeat."""
        terms = self._terms(request) | {"kept": tuple(range(request.seats))}
        ids = self._candidate_ids(self.keyring.secret_for(key, "matched table"))
        private: Private = {"kept": [*map(token_digest, invitations)]}
        if players:
            private["matched"] = [*players]
        return self._open(Caller(), ids, terms, private, is_new=False).table.id

    def open_for_match(
        self,
        key: str,
        request: NewTable,
        players: Sequence[str],
        club: str,
        tournament: str,
        match: str,
    ) -> str:
        """Open one game of a match, with `players` by seat. The same key gives the same table."""
        ids = self._candidate_ids(self.keyring.secret_for(key, "match table"))
        terms = self._terms(request)
        terms.update(reserved=tuple(players), club=club, tournament=tournament, match=match)
        terms["listed"] &= self.club_tables.is_public(club)
        return self._open(Caller(), ids, terms, {}, is_new=False).table.id

    def rematch(self, caller: Caller, table_id: str) -> View:
        access = self.policy.access(table_id, caller)
        old, asker = access.stored, access.require_seat()
        if not old.table.closing:
            raise RefusedError(Conflict.NOT_ENDED())

        def attempt(_: int) -> StoredTable | None:
            notes = self.notes.load(table_id)
            if (standing := self.views.standing_rematch(notes)) is None:
                self._open_rematch(access, asker, notes.rematches)
            return standing

        new = until_done(attempt)
        view = self.views.named(new, None)
        if new.secrets.host == asker:
            return _for_host(new, view)
        if replace(access, stored=new, is_host=False).is_removed:
            raise RefusedError(Forbidden.REMOVED())
        # One who declined may think again, for as long as there may be a seat.
        invitation = table_token(new, "invitation") if new.table.status == "waiting" else None
        return view.model_copy(update={"invitation": invitation})

    def _open_rematch(self, access: Access, asker: int, earlier: tuple[str, ...]) -> None:
        if len(earlier) >= MOST_REMATCHES:
            raise RefusedError(Conflict.TOO_MANY_JOINS())
        old, table_id = access.stored, access.stored.table.id
        seats, tokens = old.table.seats, old.secrets.tokens
        kept = [
            token if seat.occupancy else None for seat, token in zip(seats, tokens, strict=True)
        ]
        players = tuple(seat.player if seat.occupancy else None for seat in seats)
        if club := old.table.charter.club:
            self.club_tables.require_member(club, access.player)
            members = self.club_tables.members_among(club, players)
            players = tuple(each if each in members else None for each in players)
        terms = old.table.charter.model_dump(
            exclude={"table", "commitment", "max_events", "reference", "tournament", "match"}
        ) | {
            "options": old.table.match.options.model_dump(),
            "rematch_of": table_id,
            "kept": tuple(seat for seat, token in enumerate(kept) if token),
            "bots": tuple(seat.bot if seat.is_original_bot else None for seat in seats),
            "reserved": players if any(players) else (),
        }
        # Derived, so that all who ask, and one who asks again after a crash, reach the same table.
        digits = keyed_digest(bytes.fromhex(old.secrets.pepper), "rematch", *earlier[-1:])
        new_id = table_id[:2] + digits[:22]
        private = _opened_by(access.player) | {"kept": kept, "host": asker}
        self._open(access.caller, [new_id], terms, private, is_new=False)
        note = RematchOpened(at=stamp(self.clock.now()), table=new_id)
        self.notes.add(table_id, lambda notes: note if notes.rematches == earlier else None)
        self.wakeups.announce(table_id)

    def _terms(self, request: NewTable) -> dict[str, Any]:
        """Work out the fields of the charter that follow from the request."""
        game = or_raise(find_game(request.game))
        options = or_raise(game.resolve(request.rules, request.seats, request.options)).model_dump()
        for name in LENGTHS:
            if isinstance(length := options.get(name), int) and length > self.settings.max_target:
                raise RefusedError(Malformed.OVER_LIMIT(what=name, limit=self.settings.max_target))
        seats = [str(seat) for seat in range(request.seats)]
        for name, by_seat in (("bots", request.bots), ("reserved", request.reserved)):
            if strangers := [seat for seat in by_seat if seat not in seats]:
                raise RefusedError(not_a_choice(f"A seat in {name}", strangers[0], seats))
        or_raise(_conflict(request))
        if request.rated:
            self.profiles.database.required()
        reserved = {seat: self.invitations.invitee(id).id for seat, id in request.reserved.items()}
        return {
            "game": game.name,
            "rules": request.rules,
            "rules_version": game.version,
            "options": options,
            "seats": request.seats,
            "bots": tuple(request.bots.get(seat) for seat in seats),
            "turn_ms": _milliseconds(request.turn_seconds),
            "bot_delay_ms": _milliseconds(request.bot_delay),
            "listed": request.listed and not request.private,
            "rematch_of": None,
            "kept": (),
            "reference": request.reference,
            "reserved": tuple(map(reserved.get, seats)) if reserved else (),
            "private": request.private,
            "rated": request.rated,
            "club": request.club,
        }

    def _candidate_ids(self, digits: str) -> list[str]:
        """List the id on each shard, its own first. Adding shards changes which is its own."""
        shards = shard_names(self.settings.shards)
        home = int(digits[-8:], 16) % len(shards)
        return [shard + digits[:22] for shard in (*shards[home:], *shards[:home])]

    def _open(
        self,
        caller: Caller,
        ids: list[str],
        terms: dict[str, Any],
        private: Private,
        *,
        is_new: bool,
    ) -> StoredTable:
        """Create the table, or find it under any of `ids`. Return it as it was created."""
        secret = secrets.token_bytes(32)
        charter = TableCreated(
            table=ids[0],
            commitment=commitment_to(secret),
            max_events=self.settings.max_events,
            **terms,
        )
        private = private | {"secret": secret.hex(), "pepper": secrets.token_hex(32)}

        def attempt(_: int) -> StoredTable | None:
            removals = "" if is_new else self.archiving.removals(ids[0])
            if existing := None if is_new else self.log.first_existing(ids):
                return self.tables.at(existing, 1).state
            if not charter.tournament and (invited := list(filter(None, charter.reserved))):
                self.invitations.allow(caller, private.get("opener"), ids[0], invited)
            if all(charter.bots):
                self.limits.count_bot_table(caller.address, ids[0])
            commit = open_table(charter, secret, self.clock.now())
            return self.writer.create(commit, ids[0], private, removals)

        return until_done(attempt)


def _opened_by(player: str | None) -> Private:
    return {"opener": player} if player else {}


def _for_host(stored: StoredTable, view: View) -> View:
    host, invitation = table_token(stored, "host"), table_token(stored, "invitation")
    return view.model_copy(update={"host_token": host, "invitation": invitation})


def _conflict(request: NewTable) -> Refusal | None:
    if request.rated and request.bots:
        return conflicting("a rated table has no bots", "una mesa puntuable no tiene bots")
    if request.reserved.keys() & request.bots.keys():
        return conflicting(
            "a bot's seat cannot be reserved", "no se puede reservar el asiento de un bot"
        )
    if len(set(request.reserved.values())) < len(request.reserved):
        return conflicting("a player has only one seat", "un jugador tiene un solo asiento")
    return None


def _milliseconds(seconds: float | None) -> int | None:
    return None if seconds is None else round(seconds * 1000)
