"""Rule players with randomly drawn parameters, for the network to train against."""

from typing import NamedTuple

import numpy as np

from domain.games.escoba.fifteen import FIFTEEN
from worker.bots.escoba.bits import TOP_VALUE, WORTH, members, size, suits_of, total_of
from worker.bots.escoba.plays import Play
from worker.bots.escoba.position import Position, Rules, unseen_by
from worker.bots.network import Floats

# Each style's share of the rounds. In the rest the network plays every seat, and counts as wary.
GREEDY_SHARE, WARY_SHARE = 0.4, 0.45


class Rivals(NamedTuple):
    # A bit for each seat that they play.
    seats: int
    # Their value for each card, and their bonus for any capture.
    card_values: Floats
    greed: float
    # The share of a card's value that they count as lost by laying it down.
    thrift: float
    # The weight of the risk of leaving an escoba, and of random noise.
    wariness: float
    noise_scale: float
    is_greedy: bool


def draw_rivals(rules: Rules, rng: np.random.Generator) -> Rivals:
    """Draw rule players for every side but one, or for no side."""
    side, luck = rng.integers(rules.sides), rng.random()
    seats = sum(1 << seat for seat in range(rules.seats) if seat % rules.sides != side)
    by_value, by_suit = rng.lognormal(0, 0.25, TOP_VALUE), (rng.lognormal(0, 0.3), 1, 1, 1)
    return Rivals(
        seats=seats if luck < GREEDY_SHARE + WARY_SHARE else 0,
        card_values=(np.outer(by_value, by_suit).ravel() * WORTH).astype(np.float32),
        greed=rng.uniform(0, 0.5 if luck < GREEDY_SHARE else 0.25),
        thrift=rng.uniform(0, 1),
        wariness=0.0 if luck < GREEDY_SHARE else rng.uniform(0.3, 1.5),
        noise_scale=rng.uniform(0, 0.25),
        is_greedy=luck < GREEDY_SHARE,
    )


def rival_play(
    rules: Rules, position: Position, rivals: Rivals, plays: list[Play], noise: Floats
) -> Play:
    unseen = unseen_by(rules, position, position.due)
    chosen, top = plays[0], -np.inf
    for index, play in enumerate(plays):
        left = position.table ^ (play.take or 1 << play.card)
        merit = play.points + rivals.noise_scale * noise[index % len(noise)]
        if play.take:
            merit += rivals.greed + _value_of_cards(rivals, play.take | 1 << play.card)
        else:
            merit -= rivals.thrift * rivals.card_values[play.card]
        if unseen and 0 < total_of(left) < FIFTEEN:
            risk = min(1.0, 3 * size(suits_of(unseen, FIFTEEN - total_of(left))) / size(unseen))
            merit -= rivals.wariness * risk * (1 + _value_of_cards(rivals, left))
        if merit > top:
            chosen, top = play, merit
    return chosen


def _value_of_cards(rivals: Rivals, cards: int) -> float:
    total = 0.0
    for card in members(cards):
        total += rivals.card_values[card]
    return total
