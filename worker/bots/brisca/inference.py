"""How well each possible deal explains the cards that the other seats have just played.

Without this a rollout would forget that players hold on to their trumps, and that one who lets an
ace go by has probably none.
"""

import numpy as np

from worker.bots.brisca.codes import BIT, NO_CARD, POINTS, Floats, Ints
from worker.bots.brisca.deals import HAND, SLOTS, Deals, in_order
from worker.bots.brisca.features import features
from worker.bots.brisca.from_view import Knowledge
from worker.bots.brisca.network import chances, outputs
from worker.bots.network import Network

PLAYS_RECALLED = 4
# Others do not play exactly as the network would, so its policy is softened and mixed with chance.
TEMPERATURE, NOISE = 4, 0.25
# Not zero, since going back ignores exchanges and might then rule out every deal.
MIN_CHANCE = 1e-4


def weights(network: Network, known: Knowledge, deals: Deals, rng: np.random.Generator) -> Floats:
    """The probability of each deal, given the other seats' latest plays."""
    own_seat, seats = (known.leader + deals.place) % deals.rules.seats, deals.rules.seats
    tricks = known.finished_tricks()
    weight, recalled = np.ones(deals.size), 0
    while recalled < PLAYS_RECALLED and (deals.place or tricks):
        if not deals.place:
            deals = _undo_draw(deals, known, rng) if len(tricks) < known.draws_in_all else deals
            deals = _undo_trick(deals, *tricks.pop())
        card, deals = deals.trick[-1], _undo_play(deals)
        if (deals.leader[0] + deals.place) % seats != own_seat:
            weight *= _chance_of(card, network, deals)
            recalled += 1
    weight /= weight.sum()
    return weight


def _chance_of(card: Ints, network: Network, deals: Deals) -> Floats:
    legal = deals.legal()
    as_network = chances(outputs(network, features(deals)) / TEMPERATURE, legal)
    odds = (1 - NOISE) * as_network + NOISE * legal / legal.sum(0) + MIN_CHANCE
    chance: Floats = (odds * (deals.hand == card)).sum(0)
    return chance


def _undo_play(deals: Deals) -> Deals:
    card, hands = deals.trick[-1], deals.hands.copy()
    hands[deals.place - 1, -1] = card
    return deals._replace(
        hands=in_order(hands), trick=deals.trick[:-1], unplayed=deals.unplayed + BIT[card]
    )


def _undo_draw(deals: Deals, known: Knowledge, rng: np.random.Generator) -> Deals:
    """Any card of a hand may be the one that it drew, but the turned card certainly was."""
    is_turned = deals.hands == known.codes[known.turned]
    slots = rng.integers(HAND, size=(deals.rules.seats, 1, deals.size))
    is_drawn = np.where(is_turned.any(1, keepdims=True), is_turned, slots == SLOTS)
    return deals._replace(
        hands=in_order(np.where(is_drawn, NO_CARD, deals.hands)),
        stock=np.concatenate([(deals.hands * is_drawn).sum(1), deals.stock]),
    )


def _undo_trick(deals: Deals, leader: int, trick: Ints) -> Deals:
    taker, points = deals.leader[0], deals.points.copy()
    points[taker % deals.rules.sides] -= POINTS[trick].sum()
    return deals._replace(
        hands=np.roll(deals.hands, taker - leader, axis=0),
        trick=np.repeat(trick[:, None], deals.size, axis=1),
        leader=np.full(deals.size, leader),
        points=points,
    )
