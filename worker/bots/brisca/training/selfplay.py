"""Deals that the network plays against itself, and what each turn turned out to be worth."""

from typing import NamedTuple

import numpy as np

from worker.bots.brisca.codes import Flags, Floats
from worker.bots.brisca.deals import SLOTS, Deals
from worker.bots.brisca.endgame import is_endgame, solved
from worker.bots.brisca.features import features
from worker.bots.brisca.network import chances, outputs
from worker.bots.brisca.training.critic import MOST_SIDES, with_hidden_cards
from worker.bots.network import Network

# The share of a later TD error that is passed back over each card played.
TD_LAMBDA = 0.8


class Turns(NamedTuple):
    """A row for each turn."""

    # The critic's inputs, which begin with the player's.
    inputs: Floats
    legal: Flags
    # In the slot that was played, the chance that it had. Zero in the others.
    played: Floats
    # By side, counted from the one that was due: what the critic expected, and what it got.
    expected: Floats
    targets: Floats
    # 1 for each side that the table has.
    is_side: Floats


def play(deals: Deals, player: Network, critic: Network, rng: np.random.Generator) -> list[Turns]:
    """Play the deals out, and return their turns from the last to the first."""
    steps = []
    other_draw = None
    while deals.cards_held > 1 and not is_endgame(deals):
        seen, legal = features(deals), deals.legal()
        inputs = with_hidden_cards(deals, seen)
        expected = _by_side(deals, outputs(critic, inputs))
        luck = np.zeros_like(expected)
        if other_draw is not None:
            values = outputs(critic, with_hidden_cards(other_draw, features(other_draw)))
            luck = (expected - _by_side(other_draw, values)) / 2
        odds = chances(outputs(player, seen), legal)
        slots = (odds / rng.standard_exponential(odds.shape)).argmax(0)
        steps.append((deals, inputs, legal, odds * (slots == SLOTS), expected, luck))
        deals = deals.played(slots)
        deals, other_draw = deals.settled(), _with_draws_rotated(deals)
    outcome, turns = solved(deals), []
    for deals, inputs, legal, played, expected, luck in reversed(steps):
        by_side = (_from_due(deals, each) for each in (expected, outcome, np.ones_like(outcome)))
        turns.append(Turns(inputs.T.copy(), legal.T.copy(), played.T.copy(), *by_side))
        outcome = expected + TD_LAMBDA * (outcome - expected) - luck
    return turns


def _with_draws_rotated(deals: Deals) -> Deals | None:
    """After a full trick, the deals with each seat drawing its neighbour's card.

    That was just as likely, so any difference in value is luck. Leaving it out of the target
    takes away much of the noise and adds no bias.
    """
    seats = deals.rules.seats
    if deals.place < seats or deals.draws_left < 2:
        return None
    stock = np.concatenate([np.roll(deals.stock[:seats], 1, axis=0), deals.stock[seats:]])
    return deals._replace(stock=stock).settled()


def _by_side(deals: Deals, values: Floats) -> Floats:
    """The critic counts the sides from the one that is due."""
    sides = deals.rules.sides
    return values[(np.arange(sides)[:, None] - deals.side) % sides, np.arange(deals.size)]


def _from_due(deals: Deals, by_side: Floats) -> Floats:
    """A row for each deal, in the order of the critic's outputs."""
    sides, rows = deals.rules.sides, np.zeros((deals.size, MOST_SIDES), np.float32)
    rows[:, :sides] = by_side[
        (deals.side + np.arange(sides)[:, None]) % sides, np.arange(deals.size)
    ].T
    return rows
