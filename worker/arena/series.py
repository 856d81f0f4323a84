"""A series of games between two bots on duplicate deals, and what it shows."""

import hashlib
import random
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple

from domain.chance import commitment_to
from domain.games import GAMES
from domain.model import Model
from domain.options import Preset
from domain.table.events import TableCreated
from worker.arena.bot_game import BotGame, CpuTime
from worker.arena.own_bot import is_own_bot
from worker.bots.levels import prepare
from worker.bots.win_rate import confidence_interval

MOST_EVENTS = 50_000


@dataclass(frozen=True)
class Series:
    """A takes each side in turn on the same deals, and B takes all the others."""

    game: str
    rules: Preset
    seats: int
    sides: int
    options: dict[str, Any]
    a: str
    b: str
    seed: int


class Outcome(NamedTuple):
    deal: int
    # For A: 1 for a win, a half for a draw, 0 for a loss.
    score: float
    a: CpuTime
    b: CpuTime


class Standing(Model):
    games: int
    wins: int
    draws: int
    losses: int
    win_rate: float
    interval: tuple[float, float]
    cpu_ms_per_move: dict[str, float]
    longest_move_ms: dict[str, float]


def play_series(series: Series, games: int, processes: int) -> Iterator[Outcome]:
    """The games' outcomes in order, the same for any number of processes."""
    levels = [name for name in (series.a, series.b) if not is_own_bot(name)]
    pool = ProcessPoolExecutor(processes, initializer=prepare, initargs=(levels, [series.game]))
    try:
        chunk = max(1, min(8, games // (8 * processes)))
        yield from pool.map(play_game, [series] * games, range(games), chunksize=chunk)
    finally:
        pool.shutdown(cancel_futures=True)


def play_game(series: Series, number: int) -> Outcome:
    deal, side = divmod(number, series.sides)
    secret = hashlib.sha256(f"arena/{series.seed}/{deal}".encode()).digest()
    is_a = [seat % series.sides == side for seat in range(series.seats)]
    charter = TableCreated(
        table="arena",
        game=series.game,
        rules=series.rules,
        rules_version=GAMES[series.game].version,
        options=series.options,
        seats=series.seats,
        bots=tuple(series.a if each else series.b for each in is_a),
        turn_ms=None,
        bot_delay_ms=0,
        listed=False,
        max_events=MOST_EVENTS,
        commitment=commitment_to(secret),
        rematch_of=None,
        kept=(),
    )
    random.seed(f"own/{series.seed}/{number}")  # A user's bot has only the global generator.
    bot_game = BotGame(charter, secret, f"bots/{series.seed}/{number}")
    winners = bot_game.play().match.winners
    times = {True: CpuTime(), False: CpuTime()}
    for whose, spent in zip(is_a, bot_game.times, strict=True):
        times[whose].add(spent)
    is_draw = len(winners) in (0, series.sides)
    return Outcome(deal, 0.5 if is_draw else float(side in winners), times[True], times[False])


def standing(outcomes: Sequence[Outcome]) -> Standing:
    scores = [outcome.score for outcome in outcomes]
    times = {"a": CpuTime(), "b": CpuTime()}
    for outcome in outcomes:
        times["a"].add(outcome.a)
        times["b"].add(outcome.b)
    deals = groupby(outcomes, key=lambda outcome: outcome.deal)
    low, high = confidence_interval([[outcome.score for outcome in deal] for _, deal in deals])
    return Standing(
        games=len(scores),
        wins=scores.count(1),
        draws=scores.count(0.5),
        losses=scores.count(0),
        win_rate=round(sum(scores) / len(scores), 4),
        interval=(round(low, 4), round(high, 4)),
        cpu_ms_per_move={
            who: round(1000 * each.seconds / max(1, each.moves), 3) for who, each in times.items()
        },
        longest_move_ms={who: round(1000 * each.longest, 1) for who, each in times.items()},
    )
