"""A table folded from its entries, with the private side of it, and snapshots of both."""

import zlib
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any, Generic, NamedTuple

import orjson
from pydantic import Field, TypeAdapter

from domain.events import Event
from domain.game import AnyGame
from domain.games import GAMES_BY_VERSION
from domain.match import OptionsT, RoundT, put
from domain.table.chain import GENESIS, HashedCommit
from domain.table.events import SeatTaken
from domain.table.state import TableOf, evolve
from service.store.entries import Entry, Private
from service.store.log import Head
from service.store.profile import Roster

# Raise this whenever a state class changes shape or meaning: older snapshots are then ignored.
SNAPSHOT_VERSION = 4


class Arrival(NamedTuple):
    """How a seat's person came to the table. It goes with them when they change seats."""

    # The `seq` of their first join, from which a player's seat token and any ticket are derived.
    seq: int
    is_host: bool = False
    # The digest of the token that a guest's seat was kept for.
    came_with: str = ""

    def stored_at(self, seq: int) -> Private:
        """Give the private fields of the join that is event `seq`."""
        private: Private = {} if self.seq == seq else {"arrived": self.seq}
        if self.is_host:
            private["is_host"] = True
        if self.came_with:
            private["came_with"] = self.came_with
        return private


@dataclass(frozen=True, repr=False)
class TableSecrets:
    """All of the entries' private fields that later commands need."""

    secret: str
    pepper: str
    # By seat: the digest of the last token given out, and of the one that a rematch waits for.
    tokens: tuple[str | None, ...]
    kept: tuple[str | None, ...]
    keys_so_far: int = 0
    signers: tuple[str, ...] = ()
    # At a rematch, this is the host's seat at the table before.
    host: int | None = None
    opener: str | None = None
    matched: tuple[str, ...] = ()
    # By the `seq` of a join. Plain ones are left out.
    arrivals: dict[int, Arrival] = field(default_factory=dict)
    # The ids of the players, and the digests of the guests' tokens, that a host has removed.
    removed: tuple[str, ...] = ()
    invitations_replaced: int = 0

    def arrival_at(self, join: int) -> Arrival:
        return self.arrivals.get(join) or Arrival(join)


@dataclass(frozen=True)
class StoredTableOf(Generic[OptionsT, RoundT]):
    table: TableOf[OptionsT, RoundT]
    hash: str
    secrets: TableSecrets
    # The command that led here, which saves its watchers a read. Snapshots leave it out.
    last: Any = field(default=None, compare=False, repr=False)
    roster: Annotated[Roster, Field(exclude=True)] = field(
        default_factory=Roster, compare=False, repr=False
    )

    def __hash__(self) -> int:
        return hash(self.hash)

    @property
    def head(self) -> Head:
        return Head(self.table.seq, self.hash.encode(), bool(self.table.closing))

    @property
    def secret(self) -> bytes:
        return bytes.fromhex(self.secrets.secret)

    def arrival(self, seat: int) -> Arrival:
        """A seat with no person has the `seq` 0."""
        return self.secrets.arrival_at(self.table.seats[seat].occupancy or 0)


StoredTable = StoredTableOf[Any, Any]


def fold(before: StoredTable | None, entry: Entry) -> StoredTable:
    hashed, private = entry.hashed, entry.private
    table = evolve(before.table if before else None, hashed.commit)
    if before:
        secrets = before.secrets
    else:
        nobody = (None,) * len(table.seats)
        secrets = TableSecrets(
            private["secret"],
            private["pepper"],
            nobody,
            tuple(private.get("kept", nobody)),
            host=private.get("host"),
            opener=private.get("opener"),
            matched=tuple(private.get("matched", ())),
        )
    secrets = _after_seating(secrets, hashed.commit.events[0], hashed.first_seq, private)
    if "key" in private:
        secrets = replace(secrets, keys_so_far=secrets.keys_so_far + 1)
    if "signer" in private:
        secrets = replace(secrets, signers=(*secrets.signers, private["signer"]))
    return StoredTableOf(table, hashed.hash, secrets, hashed)


def _after_seating(secrets: TableSecrets, first: Event, seq: int, private: Private) -> TableSecrets:
    if isinstance(first, SeatTaken):
        arrival = Arrival(
            private.get("arrived", seq), private.get("is_host", False), private.get("came_with", "")
        )
        return replace(
            secrets,
            tokens=put(secrets.tokens, first.seat, private.get("token")),
            arrivals=secrets.arrivals | ({} if arrival == Arrival(seq) else {seq: arrival}),
        )
    if "removed" in private:
        return replace(
            secrets,
            removed=(*secrets.removed, *private["removed"]),
            invitations_replaced=secrets.invitations_replaced + ("new_invitation" in private),
        )
    return secrets


def fold_checked(before: StoredTable | None, entry: Entry) -> StoredTable:
    """Fold an entry that was read from a store or a file, after checking its hashes."""
    hashed: HashedCommit = entry.hashed
    seq, previous = (before.table.seq, before.hash) if before else (0, GENESIS)
    secret = before.secret if before else bytes.fromhex(entry.private["secret"])
    if hashed.first_seq != seq + 1:
        raise ValueError(f"it does not follow event {seq}")
    if hashed.expected_hashes(previous, secret) != list(hashed.hashes):
        raise ValueError("its hashes are wrong")
    return fold(before, entry)


def snapshot(stored: StoredTable) -> bytes:
    return zlib.compress(_shape(stored.table.game).dump_json(replace(stored, last=None)))


def restore(stored: bytes) -> StoredTable:
    fields = orjson.loads(zlib.decompress(stored))
    charter = fields["table"]["charter"]
    game = GAMES_BY_VERSION[charter["game"], charter["rules_version"]]
    return _shape(game).validate_python(fields)


@cache
def _shape(game: AnyGame) -> TypeAdapter[StoredTable]:
    generic: Any = StoredTableOf
    return TypeAdapter(generic[game.options, game.round])
