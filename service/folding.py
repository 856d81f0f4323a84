"""A table folded from its entries, with the private side of it, and snapshots of both."""

import zlib
from dataclasses import dataclass, field
from functools import cache
from typing import Any, Generic

import orjson
from pydantic import TypeAdapter

from domain.frozen import replace
from domain.game import AnyGame
from domain.games import PINNED
from domain.match import OptionsT, RoundT, put
from domain.table.chain import GENESIS, Link
from domain.table.events import SeatTaken
from domain.table.state import TableOf, evolve
from service.store.entries import Entry


@dataclass(frozen=True, repr=False)
class Vault:
    """All of the entries' private fields that later commands need."""

    secret: str
    pepper: str
    # By seat: the digest of the last token given out, and of the one that a rematch waits for.
    tokens: tuple[str | None, ...]
    kept: tuple[str | None, ...]
    keys_so_far: int = 0
    signers: tuple[str, ...] = ()


@dataclass(frozen=True)
class LoadedOf(Generic[OptionsT, RoundT]):
    table: TableOf[OptionsT, RoundT]
    hash: str
    vault: Vault
    # The command that led here, which saves its watchers a read. Snapshots leave it out.
    last: Any = field(default=None, compare=False, repr=False)

    def __hash__(self) -> int:
        return hash(self.hash)

    @property
    def secret(self) -> bytes:
        return bytes.fromhex(self.vault.secret)


Loaded = LoadedOf[Any, Any]


def fold(before: Loaded | None, entry: Entry) -> Loaded:
    link, private = entry.link, entry.private
    table = evolve(before.table if before else None, link.commit)
    if before:
        vault = before.vault
    else:
        nobody = (None,) * len(table.seats)
        vault = Vault(
            private["secret"], private["pepper"], nobody, tuple(private.get("kept", nobody))
        )
    if isinstance(first := link.commit.events[0], SeatTaken):
        vault = replace(vault, tokens=put(vault.tokens, first.seat, private["token"]))
    if "key" in private:
        vault = replace(vault, keys_so_far=vault.keys_so_far + 1)
    if "signer" in private:
        vault = replace(vault, signers=(*vault.signers, private["signer"]))
    return LoadedOf(table, link.hash, vault, link)


def fold_checked(before: Loaded | None, entry: Entry) -> Loaded:
    """`fold`, for an entry that has been out of this process's hands."""
    link: Link = entry.link
    seq, previous = (before.table.seq, before.hash) if before else (0, GENESIS)
    secret = before.secret if before else bytes.fromhex(entry.private["secret"])
    if link.first_seq != seq + 1:
        raise ValueError(f"it does not follow event {seq}")
    if link.rightful_hashes(previous, secret) != list(link.hashes):
        raise ValueError("its hashes are wrong")
    return fold(before, entry)


def snapshot(loaded: Loaded) -> bytes:
    return zlib.compress(_shape(loaded.table.game).dump_json(replace(loaded, last=None)))


def restore(stored: bytes) -> Loaded:
    fields = orjson.loads(zlib.decompress(stored))
    charter = fields["table"]["charter"]
    return _shape(PINNED[charter["game"], charter["rules_version"]]).validate_python(fields)


@cache
def _shape(game: AnyGame) -> TypeAdapter[Loaded]:
    generic: Any = LoadedOf
    return TypeAdapter(generic[game.options, game.round])
