"""Rounds in which the network plays itself or its rivals, and the training targets from them."""

import numpy as np
from numpy.typing import NDArray

from worker.bots.escoba.features import features
from worker.bots.escoba.inference import MOST_CAPTURES, even_odds, weigh_play
from worker.bots.escoba.network import MARGINS
from worker.bots.escoba.plays import Play, after, plays_in
from worker.bots.escoba.position import NOBODY, Position, Rules, face_down
from worker.bots.escoba.scoring import final_points
from worker.bots.escoba.training.rivals import Rivals, rival_play
from worker.bots.network import Floats, Network

# The weight in a target of the play that followed, against the network's next estimate.
TD_LAMBDA = 0.5


def opening(rules: Rules, deck: NDArray[np.int64]) -> Position:
    """Lay the last four cards face up. The dealer's rare opening escoba is ignored."""
    table = 0
    for card in deck[-4:]:
        table |= 1 << int(card)
    nothing = [0] * rules.sides
    return Position([0] * rules.seats, nothing, nothing, table, rules.deck - 4, 0, 0, NOBODY)


def refilled(rules: Rules, position: Position, deck: NDArray[np.int64]) -> Position:
    hands, dealt = [0] * rules.seats, min(3 * rules.seats, position.stock_size)
    for place in range(dealt):
        hands[place % rules.seats] |= 1 << int(deck[position.stock_size - 1 - place])
    _, piles, points, table, stock_size, _, first, last_capturer = position
    return Position(hands, piles, points, table, stock_size - dealt, first, first, last_capturer)


def _layer(inputs: Floats, weights: Floats, bias: Floats, rectify: bool) -> Floats:
    """Most inputs are zero, so for one position this beats a matrix product."""
    outputs = bias.copy()
    for row in range(len(weights)):
        amount = inputs[row]
        if amount > 0 or (amount < 0 and not rectify):
            for column in range(len(outputs)):
                outputs[column] += amount * weights[row, column]
    return outputs


def evaluate(
    network: Network,
    rules: Rules,
    position: Position,
    odds: list[list[float]],
    play: Play,
    row: Floats,
) -> Floats:
    """The outputs after a play, whose features are left in `row`."""
    inputs = features(rules, after(rules, position, play), position.due, odds)
    for index, amount in enumerate(inputs):
        row[index] = amount
    for layer in range(len(network.weights)):
        row = _layer(row, network.weights[layer], network.biases[layer], layer > 0)
    return row


def _margin(points: list[int], side: int) -> float:
    return points[side] - (sum(points) - points[side]) / (len(points) - 1)


def play_round(
    network: Network,
    rules: Rules,
    rivals: Rivals,
    deck: NDArray[np.int64],
    noise: Floats,
    rows: Floats,
    targets: Floats,
) -> None:
    """Fill a row of `rows` for each turn, and of `targets` with what it should have predicted.

    `noise` is added to the merit of each turn's plays, so that the second best is tried too.
    The rows for the turns of `rivals` mean nothing, and only their style gets targets.
    """
    turns, head = rules.deck - 4, MARGINS * rivals.is_greedy
    position, odds = opening(rules, deck), even_odds(rules.seats)
    # Each turn's margins for the whole round: after the play made, and after the best.
    made, best = np.zeros((turns, MARGINS), np.float32), np.zeros((turns, MARGINS), np.float32)
    seats, banked, row = [0] * turns, [0.0] * turns, rows[0].copy()
    for turn in range(turns):
        if not position.hands[position.due]:
            position, odds = refilled(rules, position, deck), even_odds(rules.seats)
        seat, plays = position.due, plays_in(rules, position, MOST_CAPTURES)
        so_far = _margin(position.points, seat % rules.sides)
        chosen, top, top_with_noise = plays[0], -np.inf, -np.inf
        if rivals.seats >> seat & 1:
            chosen = rival_play(rules, position, rivals, plays, noise[turn])
            plays.clear()
        for index, play in enumerate(plays):
            margins = evaluate(network, rules, position, odds, play, row)[head : head + MARGINS]
            margins[-1] += so_far + play.points
            merit = margins.sum()
            if merit > top:
                top = merit
                _copy(margins, best[turn])
            if merit + noise[turn, index % noise.shape[1]] > top_with_noise:
                chosen, top_with_noise = play, merit + noise[turn, index % noise.shape[1]]
                _copy(margins, made[turn])
                _copy(row, rows[turn])
        seats[turn], banked[turn] = seat, so_far + chosen.points
        unseen = face_down(rules, position)
        greed = float(rivals.is_greedy * (rivals.seats >> seat & 1))
        weigh_play(rules, odds[seat], position.table, chosen.card, chosen.take, unseen, greed)
        position = after(rules, position, chosen)
    points = final_points(rules, position)
    for output in range(MARGINS):
        won = [each[output] for each in points]
        outcomes = [_margin(won, seat % rules.sides) for seat in range(rules.seats)]
        for turn in range(turns - 1, -1, -1):
            outcome = outcomes[seats[turn]]
            targets[turn, head + output] = outcome - banked[turn] * (output == MARGINS - 1)
            outcomes[seats[turn]] = best[turn, output] + TD_LAMBDA * (outcome - made[turn, output])


def _copy(source: Floats, target: Floats) -> None:
    """numba takes seconds to compile an assignment to a slice."""
    for index in range(len(source)):
        target[index] = source[index]
