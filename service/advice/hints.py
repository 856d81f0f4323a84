"""A hint: the API queues a job, and waits a moment for what the worker writes."""

import time

from pydantic import Field, JsonValue, SerializeAsAny

from domain.actions import Action
from domain.game import Illegal
from domain.language import Phrase, Refusal, Translator
from domain.model import Model
from domain.table.refusals import Refused
from domain.table.state import Table
from service.advice.refusals import NoAdvice
from service.errors import RefusedError, or_raise
from service.ops.limits import held_open
from service.players.callers import Caller
from service.players.policy import access_to
from service.store.folding import StoredTable
from service.wiring import Service

WAIT_SECONDS = 5
# A wake-up may be lost.
LOOK_AGAIN_SECONDS = 0.5


class Hint(Model):
    action: SerializeAsAny[Action] = Field(description="What `expert` would do, ready to post.")
    sentence: str = Field(description="The hint in words.")
    seq: int = Field(description="The latest event that it took into account.")
    turn: int = Field(description="Send it as `?turn=` with the action.")


class StoredHint(Model):
    # The action and its sentence. None if the expert would do nothing for now.
    advice: tuple[dict[str, JsonValue], Phrase] | None


def hint(service: Service, caller: Caller, table_id: str) -> Hint:
    stored = service.tables.load(table_id)
    table, seat = stored.table, access_to(service, stored, caller).require_seat()
    or_raise(_refusal(table, seat))
    with held_open(service, caller.address):
        advice = _from_worker(service, stored, seat).advice
    if advice is None:
        raise RefusedError(Illegal.NOT_YOUR_TURN(seats=table.to_act))
    action, sentence = advice
    return Hint(
        action=or_raise(table.game.read_action(action)),
        sentence=Translator(caller.language).form_of(sentence, "phrase"),
        seq=table.seq,
        turn=table.turn,
    )


def publish_hint(service: Service, stored: StoredTable, seat: int, made: StoredHint) -> None:
    table = stored.table
    service.hints.put(table.id, seat, stored.hash, made.model_dump_json())
    service.wakeups.announce(_topic(table), table.seq)


def _refusal(table: Table, seat: int) -> Refusal | None:
    # A person whose seat a bot is holding may come back. One who has left may not.
    people = {number for number, each in enumerate(table.seats) if each.occupancy is not None}
    if table.charter.rated or people - {seat}:
        return NoAdvice.HINTS_NOT_ALLOWED()
    if table.status != "playing":
        by_status = {"waiting": Refused.NOT_STARTED, "abandoned": Refused.TABLE_ABANDONED}
        return by_status.get(table.status, Illegal.GAME_OVER)()
    if seat not in table.to_act and not table.game.allows_asides(table.match.options):
        return Illegal.NOT_YOUR_TURN(seats=table.to_act)
    return None


def _from_worker(service: Service, stored: StoredTable, seat: int) -> StoredHint:
    table, give_up = stored.table, time.monotonic() + WAIT_SECONDS
    with service.wakeups.watching(_topic(table)) as waiter:
        while (found := service.hints.get(table.id, seat, stored.hash)) is None:
            if time.monotonic() >= give_up:
                raise RefusedError(NoAdvice.HINT_UNAVAILABLE(waited=WAIT_SECONDS))
            job_id = f"{table.id}-hint-{seat}-{table.seq}"
            service.queues.enqueue(
                "hints", job_id, "worker.jobs.hint_job", table.id, seat, table.seq
            )
            waiter.wait(LOOK_AGAIN_SECONDS)
    return StoredHint.model_validate_json(found)


def _topic(table: Table) -> str:
    return f"hint-{table.id}"
