"""A hint: the API queues a job, and waits a moment for what the worker writes."""

import time
from dataclasses import dataclass

from pydantic import Field, JsonValue, SerializeAsAny

from domain.actions import Action
from domain.game import Illegal
from domain.language import Phrase, Refusal, Translator
from domain.model import Model
from domain.table.refusals import Refused
from domain.table.state import Table
from service.advice.refusals import NoAdvice
from service.errors import RefusedError, or_raise
from service.ops.limits import Limits
from service.players.callers import Caller
from service.players.policy import Policy
from service.store.folding import StoredTable
from service.store.redis.advice import HintStore
from service.store.redis.queues import Queues
from service.store.redis.wakeups import Wakeups

WAIT_SECONDS = 5
# The store is read again this often, since a wake-up may be lost.
LOOK_AGAIN_SECONDS = 0.5


class Hint(Model):
    action: SerializeAsAny[Action] = Field(description="What `expert` would do, ready to post.")
    sentence: str = Field(description="The hint in words.")
    reason: str = Field(description="Why, in one sentence, from what the seat can see.")
    seq: int = Field(description="The latest event that it took into account.")
    turn: int = Field(description="Send it as `?turn=` with the action.")


class StoredHint(Model):
    # The action, its sentence and its reason. None if the expert would do nothing for now.
    advice: tuple[dict[str, JsonValue], Phrase, Phrase] | None


@dataclass
class Hints:
    hint_store: HintStore
    queues: Queues
    wakeups: Wakeups
    policy: Policy
    limits: Limits

    def hint(self, caller: Caller, table_id: str) -> Hint:
        access = self.policy.access(table_id, caller)
        stored, table, seat = access.stored, access.stored.table, access.require_seat()
        or_raise(_refusal(table, seat))
        with self.limits.held_open(caller.address):
            advice = self._from_worker(stored, seat).advice
        if advice is None:
            raise RefusedError(Illegal.NOT_YOUR_TURN(seats=table.to_act))
        action, sentence, reason = advice
        translator = Translator(caller.language)
        return Hint(
            action=or_raise(table.game.read_action(action)),
            sentence=translator.form_of(sentence, "phrase"),
            reason=translator.form_of(reason, "phrase"),
            seq=table.seq,
            turn=table.turn,
        )

    def publish(self, stored: StoredTable, seat: int, made: StoredHint) -> None:
        table = stored.table
        self.hint_store.put(table.id, seat, stored.hash, made.model_dump_json())
        self.wakeups.announce(_topic(table), table.seq)

    def _from_worker(self, stored: StoredTable, seat: int) -> StoredHint:
        table, give_up = stored.table, time.monotonic() + WAIT_SECONDS
        with self.wakeups.watching(_topic(table)) as waiter:
            while (found := self.hint_store.get(table.id, seat, stored.hash)) is None:
                if time.monotonic() >= give_up:
                    raise RefusedError(NoAdvice.HINT_UNAVAILABLE(waited=WAIT_SECONDS))
                job_id, job = f"{table.id}-hint-{seat}-{table.seq}", "worker.jobs.hint_job"
                self.queues.enqueue("hints", job_id, job, table.id, seat, table.seq)
                waiter.wait(LOOK_AGAIN_SECONDS)
        return StoredHint.model_validate_json(found)


def _refusal(table: Table, seat: int) -> Refusal | None:
    # A person whose seat a bot is holding may come back. One who has left may not.
    people = {number for number, each in enumerate(table.seats) if each.occupancy is not None}
    if table.charter.is_competitive or people - {seat}:
        return NoAdvice.HINTS_NOT_ALLOWED()
    if table.status != "playing":
        by_status = {"waiting": Refused.NOT_STARTED, "abandoned": Refused.TABLE_ABANDONED}
        return by_status.get(table.status, Illegal.GAME_OVER)()
    if seat not in table.to_act and not table.game.allows_any_time_actions(table.match.options):
        return Illegal.NOT_YOUR_TURN(seats=table.to_act)
    return None


def _topic(table: Table) -> str:
    return f"hint-{table.id}"
