"""Letting a bot move: what it is shown, and what is played if it fails."""

import signal
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from random import Random

from domain.actions import Action
from domain.events import Fact, RoundStarted
from domain.table import agenda
from domain.table.commands import Act
from domain.table.state import Actor
from domain.table.view import view
from service import logs
from service.clock import SteadyClock
from service.commands.write import Intent, TableWriter
from service.digests import keyed_digest
from service.errors import RefusedError
from service.ops import metrics
from service.store.folding import StoredTable
from service.store.redis.heartbeats import Counts
from service.store.tables import Tables
from worker.bots.levels import bot_for
from worker.bots.observation import MOST_MOVES_A_TURN, Observation

LONGEST_THOUGHT_SECONDS = 2.0
HISTORY_STEP = 128


class OverrunError(Exception):
    pass


@dataclass
class Turns:
    clock: SteadyClock
    tables: Tables
    writer: TableWriter
    counts: Counts

    def play_as_bot(self, table_id: str, seat: int, turn: int) -> None:
        """Take the turn, if it has not passed and its delay has, and do whatever needs no turn."""
        stored: StoredTable | None = self.tables.load(table_id)
        if stored is None or stored.table.turn != turn:
            return
        has_any_time_actions = stored.table.game.allows_any_time_actions(stored.table.match.options)
        for _ in range(MOST_MOVES_A_TURN):
            if stored is None or stored.table.closing:
                return
            table, now = stored.table, self.clock.now()
            if not (level := table.seats[seat].bot):
                return
            is_due = agenda.bot_on_turn(table) == seat and agenda.is_bot_ready(table, now)
            on_turn = is_due and table.turn == turn
            if not on_turn and not has_any_time_actions:
                return
            stored = self.move(stored, seat, level, "bot", on_turn=on_turn)

    def move(
        self, stored: StoredTable, seat: int, level: str, actor: Actor, *, on_turn: bool
    ) -> StoredTable | None:
        """Make one move as a bot of this level. Return the table, or None if it made none."""
        table = stored.table
        observation = observe(self.tables, stored, seat, on_turn=on_turn)
        action = self._choice(stored, seat, level, observation)
        if action is None:
            return None
        command = Act(seat, action, None if action.any_time else table.turn)
        try:
            return self.writer.execute(table.id, actor, lambda _: Intent(command))
        except RefusedError:
            # The move was legal when it was chosen, so someone else has moved since. That change
            # brings the follower to the table again.
            return None

    def _choice(
        self, stored: StoredTable, seat: int, level: str, observation: Observation
    ) -> Action | None:
        table, started = stored.table, time.perf_counter()
        try:
            with _time_limit(LONGEST_THOUGHT_SECONDS):
                action = bot_for(table.game.name, level)(observation, _random_for(stored, seat))
            if _may_play(stored, seat, action, on_turn=observation.on_turn):
                return action
            cause = "illegal"
            logs.warning("A bot chose an illegal move", table=table.id, seat=seat, bot=level)
        except Exception as error:
            cause = "overran" if isinstance(error, OverrunError) else "raised"
            logs.fault("A bot failed to choose", error, table=table.id, seat=seat, bot=level)
        finally:
            self.counts.add(metrics.BOT_MOVES, level)
            self.counts.add(metrics.BOT_SECONDS, level, time.perf_counter() - started)
        self.counts.add(metrics.BOT_FAILURES, cause)
        return agenda.pending_sign(table, seat) or next(
            (each for each in observation.view.legal if observation.on_turn or each.any_time), None
        )


def observe(tables: Tables, stored: StoredTable, seat: int, *, on_turn: bool) -> Observation:
    history = partial(_round_so_far, tables, stored, seat)
    return Observation(view(stored.table, seat), history, on_turn)


def _random_for(stored: StoredTable, seat: int) -> Random:
    """Seed from the secret that is never revealed: no rival foresees it, and a rerun agrees."""
    pepper = bytes.fromhex(stored.secrets.pepper)
    return Random(keyed_digest(pepper, "bot", str(seat), str(stored.table.seq)))


def _may_play(stored: StoredTable, seat: int, action: Action | None, *, on_turn: bool) -> bool:
    if action is None:
        return not on_turn
    game, match = stored.table.game, stored.table.match
    is_timely = isinstance(action, game.actions) and (on_turn or action.any_time)
    return is_timely and game.judge(match, seat, action) is None


def _round_so_far(tables: Tables, stored: StoredTable, seat: int) -> Sequence[Fact]:
    """Read this round's events as the seat saw them, in ever longer stretches from the end."""
    stretch = HISTORY_STEP
    while True:
        after = max(0, stored.table.seq - stretch)
        with _time_limit_paused():
            commits = list(tables.commits(stored, after))
        events = [each for hashed in commits for each in hashed.commit.events]
        starts = [index for index, each in enumerate(events) if isinstance(each, RoundStarted)]
        if starts or not after:
            return [event.seen_by(seat) for event in events[max(starts, default=0) :]]
        stretch *= 4


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """Only the main thread can be interrupted. The others run only `basic`, for the clocks."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return

    def overrun(*_: object) -> None:
        raise OverrunError(f"No move after {seconds} s")

    handler = signal.signal(signal.SIGALRM, overrun)
    outer, _ = signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, outer)
        signal.signal(signal.SIGALRM, handler)


@contextmanager
def _time_limit_paused() -> Iterator[None]:
    """An alarm in the middle of a call to Redis could leave one of the client's locks held."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    left, _ = signal.setitimer(signal.ITIMER_REAL, 0)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, left)
