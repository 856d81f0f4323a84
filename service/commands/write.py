"""Deciding a command at a table, and writing it with its hashes, signatures and seal."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from math import inf
from typing import NamedTuple

from domain.events import Move
from domain.language import Refusal
from domain.table.agenda import deadline
from domain.table.chain import GENESIS, hash_commit
from domain.table.commands import Abandon, Command, as_sent
from domain.table.decide import decide
from domain.table.events import TableClosed
from domain.table.state import Actor, Commit, Table
from service.clock import SteadyClock
from service.commands.signatures import checked_signature
from service.errors import REDIS_ERRORS, CommandRefusedError, Invalid, RefusedError
from service.ops import metrics
from service.signing import SeatSignature, sealed_fields
from service.store.entries import Entry, Private
from service.store.folding import StoredTable, fold
from service.store.log import AppendOptions, Head
from service.store.redis.heartbeats import Counts
from service.store.redis.keyring import Keyring
from service.store.redis.wakeups import Wakeups
from service.store.repository import Append, Step, passes_checkpoint
from service.store.tables import Tables
from service.store.tiered_log import TieredLog

ABANDON = Abandon("by_operator")

Decision = Append[StoredTable, Entry]


class Intent(NamedTuple):
    command: Command
    private: Private = Private()
    signature: SeatSignature | None = None
    # A command to carry out first. Both are written, or neither is.
    preceded_by: "Intent | None" = None


@dataclass
class TableWriter:
    clock: SteadyClock
    log: TieredLog
    tables: Tables
    keyring: Keyring
    wakeups: Wakeups
    counts: Counts

    def execute(
        self, table_id: str, actor: Actor, intend: Callable[[StoredTable], Intent]
    ) -> StoredTable:
        """Return the table as the command left it, or for a repeat as the first try did."""
        decided: Decision | Step[StoredTable] | None = None

        def decision(step: Step[StoredTable], is_fresh: bool) -> Decision | Step[StoredTable]:
            nonlocal decided
            intent = intend(step.state)
            # An append checks the key itself, so a repeat is looked for only after a failure.
            earlier = self._repeated(step.state, intent) if decided else None
            try:
                decided = earlier or self._decide(step.state, actor, intent)
            except RefusedError:
                if not (is_fresh and (earlier := self._repeated(step.state, intent))):
                    raise
                decided = earlier
            return decided

        try:
            done = self.tables.execute(table_id, decision)
        except REDIS_ERRORS:
            if isinstance(decided, Append):  # It may have landed all the same.
                self.wakeups.wake(table_id, None)
            raise
        if isinstance(decided, Append):
            self.wakeups.wake(table_id, done.table.seq)
            self.counts.add(metrics.COMMANDS, actor)
            if done.table.status == "abandoned" and (earlier := done.table.charter.rematch_of):
                with suppress(*REDIS_ERRORS):  # That table's readers look again at each heartbeat.
                    self.wakeups.announce(earlier)
        return done

    def by_table(self, table_id: str, command: Command) -> StoredTable:
        return self.execute(table_id, "table", lambda _: Intent(command))

    def create(
        self, commit: Commit, table_id: str, private: Private, removals: str
    ) -> StoredTable | None:
        """Return None if the id is taken, or a table has left the shard since `removals`."""
        entry = self._entry(table_id, None, commit, private)
        first = Append(entry, fold(None, entry), AppendOptions(removals=removals))
        if created := self.tables.append(table_id, Head(), first):
            self.counts.add(metrics.COMMANDS, commit.actor)
        return created

    def abandoning_entry(self, stored: StoredTable) -> Entry:
        """Make the entry that closes a table, which an import writes along with the table."""
        return self._decide(stored, "table", Intent(ABANDON)).entry

    def _decide(self, stored: StoredTable, actor: Actor, intent: Intent) -> Decision:
        command, private, signature, preceding = intent
        if preceding:
            first = self._decide(stored, actor, preceding)
            then = self._decide(first.state, actor, Intent(command, private, signature))
            return replace(then, options=then.options._replace(leading=[first.entry]))
        # A clock that is set back must not make history run backwards.
        at = max(self.clock.now(), stored.table.last_at)
        commit = decide(stored.table, command, actor, at, stored.secret)
        if isinstance(commit, Refusal):
            raise CommandRefusedError(commit, at)
        proof = (
            checked_signature(self.tables, stored, command, signature) if actor == "seat" else {}
        )
        if isinstance(proof, Refusal):
            raise CommandRefusedError(proof, at)
        entry = self._entry(stored.table.id, stored, commit, private | proof)
        after, mark = fold(stored, entry), stored.roster.mark
        notifies = _concerns_workers(stored.table, after.table, commit)
        options = AppendOptions(notifies, stored.secrets.keys_so_far, players_mark=mark)
        return Append(entry, replace(after, roster=stored.roster) if mark else after, options)

    def _repeated(self, stored: StoredTable, intent: Intent) -> Step[StoredTable] | None:
        key, table_id = intent.private.get("key"), stored.table.id
        if not (seq := key and self.log.find_key(table_id, key, stored.secrets.keys_so_far)):
            return None
        earlier = self.tables.at(table_id, seq)
        first = self.tables.last_command(earlier.state)
        if first is None or not _is_same_request(first, intent.command):
            raise RefusedError(Invalid.KEY_REUSED())
        return earlier

    def _entry(
        self, table_id: str, before: StoredTable | None, commit: Commit, private: Private
    ) -> Entry:
        """Hash a commit, and add the seal if it closes the table, and any new signing key."""
        seq, head = (before.table.seq, before.hash) if before else (0, GENESIS)
        secret = before.secret if before else bytes.fromhex(private["secret"])
        hashed = hash_commit(commit, seq + 1, head, secret)
        is_closing = isinstance(commit.events[-1], TableClosed)
        if commit.actor != "seat" and not is_closing:
            return Entry(hashed, private)
        signer, signers = self.keyring.signer, before.secrets.signers if before else ()
        private, public = private.copy(), signer.public
        if public.public_key not in signers:
            self.keyring.publish(public.public_key)
            private["signer"], signers = public.public_key, (*signers, public.public_key)
        if is_closing:
            fields = sealed_fields(table_id, hashed.seq, hashed.hash, signers, public.id)
            private["seal"] = {"key_id": public.id, "signature": signer.sign("seal", fields)}
        return Entry(hashed, private)


def _is_same_request(first: Command, again: Command) -> bool:
    seat = getattr(again, "seat", None)
    return as_sent(first) == as_sent(again) and seat in (None, getattr(first, "seat", None))


def _concerns_workers(before: Table, after: Table, commit: Commit) -> bool:
    """A plain move between people changes nothing that is derived.

    One that is in time only puts the deadline back, which a worker learns when the old one is due.
    """
    return (
        not isinstance(commit.events[0], Move)
        or commit.at >= (deadline(before) or inf)
        or any(seat.bot for seat in before.seats)
        or passes_checkpoint(before.seq, after.seq)
        or (before.match.scores, before.match.round_number, before.closing)
        != (after.match.scores, after.match.round_number, after.closing)
    )
