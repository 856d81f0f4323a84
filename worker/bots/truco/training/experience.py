"""Playing rounds between networks, and working out what each possible move was worth."""

from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator

from worker.bots.network import Network
from worker.bots.truco.deck import Array
from worker.bots.truco.position import MOVES, NOBODY
from worker.bots.truco.strategy import LEAN, lean_input
from worker.bots.truco.training import compiled
from worker.bots.truco.training.compiled import INPUTS, IS_AWAY, STYLE
from worker.bots.truco.training.styles import traits_of
from worker.bots.truco.training.tables import Tables
from worker.bots.truco.win_chance import MOST_POINTS_NEEDED, win_chances

# The weight in a move's target of what followed it, against the critic's next estimate.
TD_LAMBDA = 0.8
# Side 0's chances, by the side that a rule player has: 0, 1 or `NOBODY`. The network expects to
# win most of the later bets against one, and so has less reason to gamble on this one.
_WIN_CHANCES = np.stack([win_chances(share) for share in (0.43, 0.57, 0.5)])

# From rows of inputs and of the moves allowed, the chance of each move.
Player: TypeAlias = Callable[[Array, Array], Array]


class Turn(NamedTuple):
    """The decisions that the home or the away side made at one step, one row each."""

    is_away: bool
    rows: Array
    inputs: Array
    allowed: Array
    chances: Array
    move: Array
    # The side that moved, its chance of the game by the score alone, and what a point adds to it.
    side: Array
    winning: Array
    point: Array


class Experience(NamedTuple):
    """One row a decision. Values are of the rest of the round, roughly in points."""

    inputs: Array
    allowed: Array
    move: Array
    target: Array
    # By move, an estimate of its value less that of the position.
    advantages: Array


def play_round(tables: Tables, home: Player, away: Player, rng: Generator) -> list[Turn]:
    positions, traits = tables.positions, traits_of(tables.styles)
    allowed, turns = np.zeros((len(positions), MOVES), bool), []
    rival = np.column_stack([tables.rule_side != NOBODY, tables.styles]).astype(np.float32)
    while not positions["over"].all():
        for is_away, player in ((False, home), (True, away)):
            compiled.advance(positions, tables.rule_side, traits, allowed, rng)
            side = positions["seat"] % 2
            rows = np.flatnonzero(~positions["over"] & ((side != tables.home) == is_away))
            if not len(rows):
                continue
            inputs, point = np.empty((len(rows), INPUTS), np.float32), np.empty(len(rows))
            compiled.observe(positions, rows, inputs, point)
            inputs[:, LEAN], inputs[:, IS_AWAY] = lean_input(tables.lean[rows]), is_away
            inputs[:, STYLE:] = rival[rows]
            may, winning = allowed[rows], _winning(tables, rows, side[rows])
            chances = player(inputs, may)
            move = _draw(chances, rng)
            turns.append(
                Turn(is_away, rows, inputs, may, chances, move, side[rows], winning, point)
            )
            compiled.make_all(positions, rows, move)
    return turns


def evaluated(turns: list[Turn], ended: Tables, critic: Network) -> Iterator[Experience]:
    """From the last move to the first, carrying the chance of the game back with it.

    The critic values every move. What followed corrects only the one made, weighted so as to be
    right on average, and the luck of which later moves were drawn is taken out of what followed.
    """
    everyone = np.arange(len(ended.positions))
    first_side = _winning(ended, everyone, np.zeros_like(everyone))
    for turn in reversed(turns):
        made, values = (np.arange(len(turn.rows)), turn.move), critic.forward(turn.inputs)
        followed = np.where(turn.side, 1 - first_side[turn.rows], first_side[turn.rows])
        target = (followed - turn.winning) / turn.point
        error, expected = target - values[made], np.einsum("ij,ij->i", values, turn.chances)
        estimate = turn.winning + turn.point * (expected + TD_LAMBDA * error)
        first_side[turn.rows] = np.where(turn.side, 1 - estimate, estimate)
        values -= expected[:, None]
        values[made] += error / turn.chances[made]
        yield Experience(turn.inputs, turn.allowed, turn.move, target.astype(np.float32), values)


def _draw(chances: Array, rng: Generator) -> Array:
    cumulative = chances.cumsum(axis=1)
    moves: Array = (cumulative > rng.random((len(chances), 1)) * cumulative[:, -1:]).argmax(axis=1)
    return moves


def _winning(tables: Tables, rows: Array, side: Array) -> Array:
    target, scores = tables.positions["target"][rows], tables.positions["scores"][rows]
    first, second = np.clip(target - scores.T, 0, MOST_POINTS_NEEDED)
    chance = _WIN_CHANCES[tables.rule_side[rows], first, second].astype(float)
    winning: Array = np.where(side, 1 - chance, chance)
    return winning
