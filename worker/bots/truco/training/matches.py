"""Whole games between two players in the simulator, on duplicate deals."""

import numpy as np
from numpy.random import Generator

from worker.bots.truco.deck import Array
from worker.bots.truco.position import MOST_SEATS
from worker.bots.truco.training.compiled import deal_all
from worker.bots.truco.training.experience import Player, play_round
from worker.bots.truco.training.tables import Tables, shuffled_decks
from worker.bots.win_rate import confidence_interval


def home_wins(
    undealt: Array, home: Player, away: Player, deals: int, rng: Generator, *, signs: bool = False
) -> Array:
    """By deal and by the home player's side, whether it won. With `signs`, it alone makes them."""
    deal, side = np.divmod(np.arange(2 * deals), 2)
    seats, target = undealt["seats"][0], undealt["target"][0]
    scores, mano = np.zeros((2 * deals, 2), int), rng.integers(seats, size=deals)[deal]
    signers = signs & (np.arange(MOST_SEATS) % 2 == side[:, None])
    while len(live := np.flatnonzero(scores.max(axis=1) < target)):
        positions = undealt.repeat(len(live))
        positions["scores"], positions["mano"] = scores[live], mano[live]
        deal_all(positions, shuffled_decks(deals, rng)[deal[live]], signers[live])
        play_round(Tables.between_networks(positions, side[live]), home, away, rng)
        scores[live], mano = positions["scores"], (mano + 1) % seats
    wins: Array = scores.argmax(axis=1) == side
    return wins.reshape(deals, 2)


def format_win_rate(wins: Array) -> str:
    """The win rate, with the arena's interval."""
    low, high = confidence_interval(wins.tolist())
    return f"{wins.mean():.1%} of {wins.size:,} games (95% interval {low:.1%} to {high:.1%})"
