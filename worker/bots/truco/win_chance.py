"""The chance of winning the game from each score, which is what every bet is played for."""

from typing import TypeAlias

import numpy as np

from worker.bots.truco.deck import Array

Points: TypeAlias = Array | int

# A side that needs more points than this plays as if it needed this many.
MOST_POINTS_NEEDED = 30
# Roughly how often a truco or an envido pays each number of points.
_PAYS = {1: 0.48, 2: 0.33, 3: 0.09, 4: 0.06, 7: 0.04}


def win_chances(share: float) -> Array:
    """By the points that a side and its rival need, if the side takes this share of the bets."""
    chances = np.zeros((MOST_POINTS_NEEDED + 1, MOST_POINTS_NEEDED + 1), np.float32)
    chances[0] = 1
    for ours in range(1, MOST_POINTS_NEEDED + 1):
        for theirs in range(1, MOST_POINTS_NEEDED + 1):
            for points, often in _PAYS.items():
                won = chances[max(ours - points, 0), theirs]
                lost = chances[ours, max(theirs - points, 0)]
                chances[ours, theirs] += often * (share * won + (1 - share) * lost)
    return chances


EVEN_WIN_CHANCES = win_chances(0.5)


def chance_after(ours: Points, theirs: Points, won: Points = 0, lost: Points = 0) -> Array:
    """Our chance of the game against an equal, by the points needed, after winning or losing."""
    chances: Array = EVEN_WIN_CHANCES[np.maximum(ours - won, 0), np.maximum(theirs - lost, 0)]
    return chances


def break_even(ours: int, theirs: int, won: int, lost: int, forfeit: int) -> float:
    """How often a bet must be won for accepting it to be as good as paying the forfeit."""
    worst = EVEN_WIN_CHANCES[ours, max(theirs - lost, 0)]
    saved = EVEN_WIN_CHANCES[ours, max(theirs - forfeit, 0)] - worst
    return float(saved / (EVEN_WIN_CHANCES[max(ours - won, 0), theirs] - worst + 1e-9))
