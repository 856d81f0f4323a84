"""One batch of self-play, and what the player and its critic learn from it."""

from typing import NamedTuple

import numpy as np

from worker.bots.brisca.codes import Floats, Ints
from worker.bots.brisca.deals import SLOTS, Deals
from worker.bots.brisca.endgame import is_endgame, solved
from worker.bots.brisca.features import features
from worker.bots.brisca.network import Network, chances
from worker.bots.brisca.training.critic import with_hidden_cards
from worker.bots.brisca.training.optimiser import Optimiser

# The share of a later TD error that is passed back over each card played.
TD_LAMBDA = 0.8


class Turn(NamedTuple):
    side: Ints
    player_layers: list[Floats]
    critic_layers: list[Floats]
    chances: Floats
    slots: Ints
    # By side: what the critic expects, and how much of that the last draw brought.
    expected: Floats
    luck: Floats


def play(
    deals: Deals, player: Network, critic: Network, rng: np.random.Generator
) -> tuple[list[Turn], Floats]:
    """The turns, and the payoffs by side."""
    turns = []
    other_draw = None
    while deals.cards_held > 1 and not is_endgame(deals):
        seen = features(deals)
        player_layers = player.layers(seen)
        critic_layers = critic.layers(with_hidden_cards(deals, seen))
        expected = _by_side(deals, critic_layers[-1])
        luck = np.zeros_like(expected)
        if other_draw is not None:
            outputs = critic.layers(with_hidden_cards(other_draw, features(other_draw)))[-1]
            luck = (expected - _by_side(other_draw, outputs)) / 2
        odds = chances(player_layers[-1], deals.legal())
        slots = (odds / rng.standard_exponential(odds.shape)).argmax(0)
        turns.append(Turn(deals.side, player_layers, critic_layers, odds, slots, expected, luck))
        deals = deals.played(slots)
        deals, other_draw = deals.settled(), _drawn_otherwise(deals)
    return turns, solved(deals)


def learn(
    turns: list[Turn], outcome: Floats, player: Optimiser, critic: Optimiser, entropy: float
) -> None:
    """Policy gradient with an entropy bonus, and the critic as its baseline."""
    sides, size = outcome.shape
    each = np.arange(size)
    for turn in reversed(turns):
        td_error = (outcome - turn.expected).astype(np.float32)
        from_own_side = td_error[(turn.side + np.arange(sides)[:, None]) % sides, each]
        errors = np.zeros_like(turn.critic_layers[-1])
        errors[:sides] = -from_own_side
        critic.backward(turn.critic_layers, errors)
        logs = np.log(turn.chances + 1e-12)
        entropy_grad = turn.chances * (logs - (turn.chances * logs).sum(0))
        taken = (turn.slots == SLOTS) - turn.chances
        player.backward(turn.player_layers, entropy * entropy_grad - from_own_side[0] * taken)
        outcome = turn.expected + TD_LAMBDA * td_error - turn.luck


def _drawn_otherwise(deals: Deals) -> Deals | None:
    """After a full trick, the deals with each seat drawing its neighbour's card.

    That was just as likely, so any difference in value is luck. Leaving it out of the target
    takes away much of the noise and adds no bias.
    """
    seats = deals.rules.seats
    if deals.place < seats or deals.draws_left < 2:
        return None
    stock = np.concatenate([np.roll(deals.stock[:seats], 1, axis=0), deals.stock[seats:]])
    return deals._replace(stock=stock).settled()


def _by_side(deals: Deals, outputs: Floats) -> Floats:
    """The critic counts the sides from the one that is due."""
    sides = deals.rules.sides
    return outputs[(np.arange(sides)[:, None] - deals.side) % sides, np.arange(deals.size)]
