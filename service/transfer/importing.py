"""Bringing tables in from an export. Nothing that is already here is ever overwritten."""

from dataclasses import dataclass
from typing import Literal

from service import projections
from service.core import Service
from service.errors import CorruptTableError
from service.folding import Loaded
from service.store import keys
from service.store.archive import Kept
from service.transfer.lines import Header
from service.transfer.vetting import vetted

# A race is lost only to a command or a note, after which there is seldom anything left to add.
MOST_ATTEMPTS = 20

Outcome = Literal["added", "extended", "unchanged", "ahead"]


@dataclass(frozen=True)
class Refused:
    problem: str


def adopt_keys(service: Service, header: Header) -> bool:
    """False if this server already names its tables with another key, which it keeps."""
    for key in header.public_keys:
        service.keyring.publish(key)
    if header.naming_key is None:
        return True
    return service.keyring.naming_key(bytes.fromhex(header.naming_key)).hex() == header.naming_key


def import_table(service: Service, incoming: Kept) -> Outcome | Refused:
    table_id, shard = incoming.table_id, keys.shard_of(incoming.table_id)
    if shard not in service.database.shards:
        needed = int(shard, 16) + 1
        return Refused(
            f"Table {table_id} is on a shard that no worker here would read. Set TAPETE_SHARDS to"
            f" {needed} or more, for the server and for this command, and import again"
        )
    try:
        loaded = vetted(incoming)
    except CorruptTableError as corruption:
        return Refused(f"Table {table_id} fails its checks: {corruption.problem}")
    try:
        return _merge(service, incoming, loaded)
    except CorruptTableError as corruption:
        return Refused(
            f"Table {table_id} is already here, and is left as it is, but cannot be read:"
            f" {corruption.problem}"
        )


def _merge(service: Service, incoming: Kept, loaded: Loaded) -> Outcome | Refused:
    table_id = incoming.table_id
    for _ in range(MOST_ATTEMPTS):
        here = service.archive.read(table_id)
        if seq := _first_different_event(here, incoming):
            return Refused(
                f"Table {table_id} has a different history here, from event {seq}, and is left"
                " as it is"
            )
        clash = _first_different_note(here, incoming)
        entries = incoming.entries[len(here.entries) :]
        notes = () if clash else incoming.notes[len(here.notes) :]
        # A table may have been signed with a key that was new after the header was written.
        for key in loaded.vault.signers:
            service.keyring.publish(key)
        # The feed sees to it that a table is attended to even if this process dies here.
        feeds = not loaded.table.closing or bool(notes)
        if (entries or notes) and not service.archive.extend(here, entries, notes, feeds=feeds):
            continue
        service.tables.remember(loaded)
        projections.derive(service, table_id)
        if clash:
            return Refused(
                f"Table {table_id} has all its events, but its notes here differ from note {clash}"
                " on, and are left as they are"
            )
        return _outcome(here, incoming)
    return Refused(f"Table {table_id} kept changing here. Import again")


def _first_different_event(here: Kept, incoming: Kept) -> int | None:
    for ours, theirs in zip(here.entries, incoming.entries, strict=False):
        if (ours.link.seq, ours.fields()) != (theirs.link.seq, theirs.fields()):
            return theirs.link.first_seq
    return None


def _first_different_note(here: Kept, incoming: Kept) -> int | None:
    pairs = enumerate(zip(here.notes, incoming.notes, strict=False), start=1)
    return next((number for number, (ours, theirs) in pairs if ours != theirs), None)


def _outcome(here: Kept, incoming: Kept) -> Outcome:
    gains = (len(incoming.entries) - len(here.entries), len(incoming.notes) - len(here.notes))
    if max(gains) > 0:
        return "extended" if here.entries else "added"
    return "ahead" if min(gains) < 0 else "unchanged"
