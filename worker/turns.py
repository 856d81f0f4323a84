"""Letting a bot move: what it is shown, and what is played if it fails."""

import signal
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from random import Random

from domain.actions import Action
from domain.events import Fact, RoundStarted
from domain.table import agenda
from domain.table.commands import Act
from domain.table.state import Actor
from domain.table.view import view
from service import logs, metrics
from service.core import Service
from service.errors import RefusedError
from service.folding import Loaded
from service.writing import Intent, execute
from worker.bots.levels import bot_for
from worker.bots.sight import MOST_MOVES_A_TURN, Sight

LONGEST_THOUGHT_SECONDS = 2.0
HISTORY_STEP = 128


class OverrunError(Exception):
    pass


def play_as_bot(service: Service, table_id: str, seat: int, turn: int) -> None:
    """Take the turn, if it has not passed and its delay has, and do whatever needs no turn."""
    loaded: Loaded | None = service.tables.load(table_id)
    if loaded is None or loaded.table.turn != turn:
        return
    has_asides = any(kind.any_time for kind in loaded.table.game.actions)
    for _ in range(MOST_MOVES_A_TURN):
        if loaded is None or loaded.table.closing or not (level := loaded.table.seats[seat].bot):
            return
        table = loaded.table
        is_due = agenda.bot_on_turn(table) == seat and service.now() >= agenda.bot_ready_at(table)
        on_turn = is_due and table.turn == turn
        if not on_turn and not has_asides:
            return
        loaded = move(service, loaded, seat, level, "bot", on_turn=on_turn)


def move(
    service: Service, loaded: Loaded, seat: int, level: str, actor: Actor, *, on_turn: bool
) -> Loaded | None:
    """The table after one move by a bot of this level; None if it made none."""
    table = loaded.table
    sight = Sight(view(table, seat), partial(_round_so_far, service, loaded, seat), on_turn)
    action = _choice(service, loaded, seat, level, sight)
    if action is None:
        return None
    command = Act(seat, action, None if action.any_time else table.turn)
    try:
        return execute(service, table.id, actor, lambda _: Intent(command, {}))
    except RefusedError:
        # The move was legal when it was chosen, so someone else has moved since. That change
        # is on the feed, and the table will be attended to afresh.
        return None


def _choice(service: Service, loaded: Loaded, seat: int, level: str, sight: Sight) -> Action | None:
    table, started = loaded.table, time.perf_counter()
    try:
        with _time_limit(LONGEST_THOUGHT_SECONDS):
            action = bot_for(table.game.name, level)(sight, Random())
        if _may_play(loaded, seat, action, on_turn=sight.on_turn):
            return action
        cause = "illegal"
        logs.warning("A bot chose an illegal move", table=table.id, seat=seat, bot=level)
    except Exception as error:
        cause = "overran" if isinstance(error, OverrunError) else "raised"
        logs.fault("A bot failed to choose", error, table=table.id, seat=seat, bot=level)
    finally:
        metrics.count(service, metrics.BOT_MOVES, level)
        metrics.count(service, metrics.BOT_SECONDS, level, time.perf_counter() - started)
    metrics.count(service, metrics.BOT_FAILURES, cause)
    return next((each for each in sight.view.legal if sight.on_turn or each.any_time), None)


def _may_play(loaded: Loaded, seat: int, action: Action | None, *, on_turn: bool) -> bool:
    if action is None:
        return not on_turn
    game, match = loaded.table.game, loaded.table.match
    is_timely = isinstance(action, game.actions) and (on_turn or action.any_time)
    return is_timely and game.judge(match, seat, action) is None


def _round_so_far(service: Service, loaded: Loaded, seat: int) -> Sequence[Fact]:
    """The seat's view of this round's events, read in ever longer stretches from the end."""
    stretch = HISTORY_STEP
    while True:
        after = max(0, loaded.table.seq - stretch)
        with _off_the_clock():
            links = list(service.tables.links(loaded, after))
        events = [each for link in links for each in link.commit.events]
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
def _off_the_clock() -> Iterator[None]:
    """An alarm in the middle of a call to Redis could leave one of the client's locks held."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    left, _ = signal.setitimer(signal.ITIMER_REAL, 0)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, left)
