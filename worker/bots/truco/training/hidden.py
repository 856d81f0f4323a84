"""The critic's extra inputs: the hands that the acting seat cannot see."""

import numpy as np

from worker.bots.truco import position
from worker.bots.truco.deck import BEST_COUNT, STRENGTH, Array
from worker.bots.truco.features import put
from worker.bots.truco.position import Position, best_on_table, is_envido_open, needs
from worker.bots.truco.training.simulator import best_count
from worker.bots.truco.win_chance import EVEN_WIN_CHANCES

HIDDEN_FEATURES = 37

_COUNTS = (20, 24, 26, 28, 30, 32)


def point_value(now: Position) -> float:
    """What a point is worth in chance of winning. Dividing by it weights the scores alike."""
    ours, theirs = needs(now, 0), needs(now, 1)
    return float(EVEN_WIN_CHANCES[ours - 1, theirs] - EVEN_WIN_CHANCES[ours, theirs - 1]) / 2 + 0.01


def write_hidden(now: Position, row: Array, at: int) -> int:
    return _counts(now, row, _cards(now, row, at))


def _cards(now: Position, row: Array, at: int) -> int:
    """Each side's best, second and third cards and its card in the trick, and how they compare."""
    strength, side = STRENGTH[now.ranking], now.seat % 2
    ours, theirs = row[at : at + 4], row[at + 4 : at + 8]
    row[at : at + 8] = 0
    for seat in range(now.seats):
        best = ours if seat % 2 == side else theirs
        for place in range(0 if now.folded[seat] else 3):
            best[place] = max(best[place], strength[now.hands[seat, place]])
    ours[3], theirs[3] = strength[best_on_table(now, side)], strength[best_on_table(now, 1 - side)]
    at += 8
    for our in ours:
        for their in theirs:
            at = put(row, at, (np.sign(our - their) if our and their else 0.0,))
    return put(row, at, (theirs[0] ** 6, theirs[1] ** 6))


def _counts(now: Position, row: Array, at: int) -> int:
    side, winner = now.seat % 2, best_count(now) % 2
    matters, their_count = now.envido_waits or is_envido_open(now), 0
    for rival in range(1 - side, now.seats, 2):
        their_count = max(their_count, now.counts[rival] * matters)
    for high in _COUNTS:
        at = put(row, at, (their_count >= high,))
    ahead = (1.0 if winner == side else -1.0) * matters
    won, lost = needs(now, winner), needs(now, 1 - winner)
    # In fifths, what the calls so far and what a falta would pay at a showdown.
    for points in (position.envido_pays(now, winner), position.falta(now, winner)):
        gain = EVEN_WIN_CHANCES[max(won - points, 0), lost] - EVEN_WIN_CHANCES[won, lost]
        at = put(row, at, (ahead * gain / point_value(now) / 5,))
    return put(row, at, (ahead, ahead * now.envido_waits, their_count / BEST_COUNT))
