"""Playing rounds, and working out how much better than expected each move turned out.

The strategy meets the population in some rounds and a challenger in the rest. The challenger is
the same network with one more input switched on. It meets nobody else, so it learns to punish
whatever the strategy does to profit from the population.
"""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from worker.bots.truco.deck import BEST_COUNT, STRENGTH, Array
from worker.bots.truco.features import RIVALS, columns, features
from worker.bots.truco.network import Network, move_chances
from worker.bots.truco.rounds import Rounds
from worker.bots.truco.training import simulator
from worker.bots.truco.training.styles import draw_styles, styled_moves
from worker.bots.truco.win_chance import EVEN_WIN_CHANCES, win_chances

POPULATION_SHARE = 0.35
# The weight in a move's target of what followed it, against the critic's next estimate.
TD_LAMBDA = 0.7
# Against the population the strategy is the favourite, and so has more to lose by a gamble.
_WIN_CHANCES = np.stack([EVEN_WIN_CHANCES, win_chances(0.56)])


@dataclass
class Experience:
    """One row a decision. The critic reads all of `inputs`, and the strategy the first columns."""

    inputs: Array
    legal: Array
    move: Array
    chance: Array
    # In points, roughly: what the critic expected of the rest of the round, and the TD error.
    expected: Array
    advantage: Array


@dataclass
class _Turn:
    """The decisions made at one step, and the round and side that each belongs to."""

    made: Experience
    rows: Array
    side: Array
    winning: Array


def play(rounds: Rounds, strategy: Network, critic: Network, rng: Generator) -> list[Experience]:
    size = len(rounds.rows)
    home, is_styled = rng.integers(2, size=size), rng.random(size) < POPULATION_SHARE
    styles = draw_styles(size, rng) * is_styled[:, None]
    point = _point_value(rounds, home)
    outcome, turns, live = np.zeros((size, 2)), [], rounds.rows
    while len(live):
        seat = simulator.to_act(rounds)
        legal, move = simulator.legal(rounds, seat), np.zeros_like(seat)
        is_away = seat % 2 != home[live]
        by_rule = is_away & is_styled[live]
        if len(ruled := np.flatnonzero(by_rule)):
            now = rounds.only(ruled)
            move[ruled] = styled_moves(now, seat[ruled], legal[ruled], styles[live[ruled]], rng)
        if len(learned := np.flatnonzero(~by_rule)):
            now, rows, side = rounds.only(learned), live[learned], seat[learned] % 2
            seen = inputs(now, seat[learned], is_away[learned], styles[rows])
            made = _decide(seen, legal[learned], strategy, critic, rng)
            move[learned] = made.move
            turns.append(_Turn(made, rows, side, _winning(now, side, is_styled[rows])))
        over = simulator.make(rounds, seat, move)
        winning = _winning(rounds, home[live], is_styled[live])
        outcome[live, home[live]], outcome[live, 1 - home[live]] = winning, 1 - winning
        rounds, live = rounds.only(np.flatnonzero(~over)), live[~over]
    _fill_advantages(turns, outcome, point)
    return [turn.made for turn in turns]


def inputs(now: Rounds, seat: Array, is_challenger: Array, styles: Array) -> Array:
    """What the seat knows, whether it is the challenger, and then what only the critic may see."""
    order = now.order_from(seat)
    hands = STRENGTH[now.options.ranking][now.hands[order]] * ~now.folded[order][..., None]
    ours, theirs = hands[:, ::2].max(axis=1), hands[:, RIVALS].max(axis=1)
    duels = np.sign(ours[:, :, None] - theirs[:, None]).reshape(len(seat), -1)
    table = STRENGTH[now.options.ranking][now.on_table[order]]
    claims = now.counts[order] - (order[1] - now.mano[:, None]) % now.seats / now.seats
    our_count, their_count = claims[:, ::2].max(axis=1), claims[:, RIVALS].max(axis=1)
    hidden = [
        *(ours, theirs, duels, np.sign(table[:, ::2].max(axis=1) - theirs[:, 0])),
        *(np.sign(our_count - their_count), their_count / BEST_COUNT),
        np.clip((their_count[:, None] - np.array([22, 25, 28])) / 3, 0, 1),
        *(styles.max(axis=1) > 0, styles),
    ]
    return np.ascontiguousarray(columns([features(now, seat), is_challenger, *hidden]))


def _decide(
    seen: Array, legal: Array, strategy: Network, critic: Network, rng: Generator
) -> Experience:
    chances = move_chances(strategy(seen[:, : len(strategy.weights[0])]), legal)
    cumulative = chances.cumsum(axis=1)
    move = (cumulative > rng.random((len(seen), 1)) * cumulative[:, -1:]).argmax(axis=1)
    chance = chances[np.arange(len(move)), move]
    return Experience(seen, legal, move, chance, critic(seen)[:, 0], np.zeros_like(chance))


def _winning(now: Rounds, side: Array, is_styled: Array) -> Array:
    chances: Array = _WIN_CHANCES[is_styled.astype(int), now.needs(side), now.needs(1 - side)]
    return chances


def _point_value(rounds: Rounds, home: Array) -> Array:
    """What a point is worth in chance of winning. Dividing by it weights every score equally."""
    ours, theirs = rounds.needs(home), rounds.needs(1 - home)
    swing = _WIN_CHANCES[:, ours - 1, theirs] - _WIN_CHANCES[:, ours, theirs - 1]
    # The same for both kinds of rival, or the strategy would misjudge which it is facing.
    worth: Array = swing.mean(axis=0) / 2 + 0.01
    return worth


def _fill_advantages(turns: list[_Turn], outcome: Array, point: Array) -> None:
    """From the last move to the first, carrying each side's chance of the game back with it."""
    for turn in reversed(turns):
        expected = turn.winning + point[turn.rows] * turn.made.expected
        td_error = outcome[turn.rows, turn.side] - expected
        turn.made.advantage[:] = td_error / point[turn.rows]
        outcome[turn.rows, turn.side] = expected + TD_LAMBDA * td_error
