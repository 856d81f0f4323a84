"""The one path by which anything is appended to a table: load, decide, compare-and-set."""

from collections.abc import Callable
from typing import NamedTuple

from domain.events import Move
from domain.language import Refusal
from domain.table.chain import GENESIS, HashedCommit, hash_commit
from domain.table.commands import Command, as_sent, command_behind
from domain.table.decide import decide
from domain.table.events import TableClosed
from domain.table.state import Actor, Commit, Table
from service.commands.signatures import SeatSignature, checked_signature
from service.errors import REDIS_ERRORS, CommandRefusedError, Invalid, RefusedError, Unavailable
from service.ops import metrics
from service.signing import sealed_fields
from service.store.entries import Entry, Private
from service.store.folding import StoredTable, fold
from service.store.redis.replication import NotReplicatedError
from service.store.redis.streams import Outcome
from service.store.tables import passes_checkpoint
from service.wiring import Service

# A race is lost only to a command that succeeds, so this many losses mean a flood.
MOST_ATTEMPTS = 200


class Intent(NamedTuple):
    command: Command
    private: Private
    signature: SeatSignature | None = None


def execute(
    service: Service, table_id: str, actor: Actor, intend: Callable[[StoredTable], Intent]
) -> StoredTable:
    """The table as the command left it, or as it did the first time if its key has been used.

    The cached table is tried without a read. Success on a stale one is stopped by the
    compare-and-set, and a refusal counts only once it is made on a table freshly read.
    """
    cached = service.tables.cached(table_id)
    for _ in range(MOST_ATTEMPTS):
        stored = cached or service.tables.load(table_id)
        try:
            if done := _attempt(service, stored, actor, intend(stored), is_fresh=not cached):
                return done
        except RefusedError:
            if not cached:
                raise
        cached = None
    raise RefusedError(Unavailable.TABLE_BUSY())


def _attempt(
    service: Service, stored: StoredTable, actor: Actor, intent: Intent, *, is_fresh: bool
) -> StoredTable | None:
    table = stored.table
    if is_fresh and (earlier := _repeated(service, stored, intent)):
        return earlier
    # A clock that is set back must not make history run backwards.
    at = max(service.now(), table.last_at)
    commit = decide(table, intent.command, actor, at, stored.secret)
    if isinstance(commit, Refusal):
        raise CommandRefusedError(commit, at)
    proof = checked_signature(stored, intent.command, intent.signature) if actor == "seat" else {}
    if isinstance(proof, Refusal):
        raise CommandRefusedError(proof, at)
    outcome, after = append(service, table.id, stored, commit, intent.private | proof)
    if outcome == "unindexed":
        service.streams.index_keys(table.id)
    return after if outcome == "appended" else None


def _repeated(service: Service, stored: StoredTable, intent: Intent) -> StoredTable | None:
    key, table_id = intent.private.get("key"), stored.table.id
    seq = key and service.reader.find_key(table_id, key, stored.secrets.keys_so_far)
    if not seq:
        return None
    earlier = service.tables.at(table_id, seq)
    first = command_behind(last_commit(service, earlier).commit.events[0])
    if first is None or not _is_same_request(first, intent.command):
        raise RefusedError(Invalid.KEY_REUSED())
    require_replicated(service, earlier)
    return earlier


def require_replicated(service: Service, earlier: StoredTable) -> None:
    """Before a repeat is acknowledged, since the first try may never have been."""
    if service.redis_client.wait_replicas:
        service.redis_client.wait_for_replicas()
        entry = next(service.reader.entries(earlier.table.id, earlier.table.seq, 1), None)
        if entry is None or entry.hashed.hash != earlier.hash:
            raise NotReplicatedError("A failover undid the write")


def _is_same_request(first: Command, again: Command) -> bool:
    seat = getattr(again, "seat", None)
    return as_sent(first) == as_sent(again) and seat in (None, getattr(first, "seat", None))


def last_commit(service: Service, stored: StoredTable) -> HashedCommit:
    return next(service.tables.commits(stored, stored.table.seq - 1, page=1))


def append(
    service: Service,
    table_id: str,
    before: StoredTable | None,
    commit: Commit,
    private: Private,
    removals: str = "",
) -> tuple[Outcome, StoredTable]:
    seq, head = (before.table.seq, before.hash) if before else (0, GENESIS)
    secret = before.secret if before else bytes.fromhex(private["secret"])
    hashed = hash_commit(commit, seq + 1, head, secret)
    signers = before.secrets.signers if before else ()
    entry = Entry(hashed, signed(service, table_id, hashed, signers, private))
    after = fold(before, entry)
    try:
        outcome = service.streams.append(
            table_id,
            entry,
            after=head,
            keys_so_far=before.secrets.keys_so_far if before else 0,
            feeds=not before or _concerns_workers(before.table, after.table, commit),
            removals=removals,
        )
    except REDIS_ERRORS:
        service.wakeups.wake(table_id, None)  # It may have landed all the same.
        raise
    if outcome == "appended":
        service.tables.remember(after)
        service.wakeups.wake(table_id, hashed.seq)
        metrics.count(service, metrics.COMMANDS, commit.actor)
    return outcome, after


def signed(
    service: Service,
    table_id: str,
    hashed: HashedCommit,
    signers: tuple[str, ...],
    private: Private,
) -> Private:
    """`private` with the seal, if this closes the table, and with any key that is new to it."""
    is_closing = isinstance(hashed.commit.events[-1], TableClosed)
    if hashed.actor != "seat" and not is_closing:
        return private
    private, public = private.copy(), service.signer.public
    if public.public_key not in signers:
        service.keyring.publish(public.public_key)
        private["signer"], signers = public.public_key, (*signers, public.public_key)
    if is_closing:
        fields = sealed_fields(table_id, hashed.seq, hashed.hash, signers, public.id)
        private["seal"] = {"key_id": public.id, "signature": service.signer.sign("seal", fields)}
    return private


def _concerns_workers(before: Table, after: Table, commit: Commit) -> bool:
    """A plain move between people, with no clock, changes nothing that is derived."""
    return (
        not isinstance(commit.events[0], Move)
        or after.charter.turn_ms is not None
        or any(seat.bot for seat in before.seats)
        or passes_checkpoint(before.seq, after.seq)
        or (before.match.scores, before.match.round_number, before.closing)
        != (after.match.scores, after.match.round_number, after.closing)
    )
