"""How well each possible deal explains the cards that the other seats have just played.

Without this a rollout would forget that players hold on to their trumps, and that one who lets an
ace go by has probably none.
"""

import numpy as np

from worker.bots.brisca.codes import BIT, NO_CARD, POINTS, Floats, Ints
from worker.bots.brisca.deals import HAND, SLOTS, Deals, in_order
from worker.bots.brisca.features import features
from worker.bots.brisca.from_view import Reading
from worker.bots.brisca.network import Network, chances

PLAYS_RECALLED = 4
# Others do not play quite as the network would: its likings are softened, and any card may come.
SOFTNESS, WHIM = 4, 0.25
# Not zero, since going back ignores exchanges and might then rule out every deal.
REVOKE = 1e-4


def weights(network: Network, reading: Reading, deals: Deals, rng: np.random.Generator) -> Floats:
    """They add up to 1."""
    own_seat, seats = (reading.leader + deals.place) % deals.rules.seats, deals.rules.seats
    tricks = reading.finished_tricks()
    weight, recalled = np.ones(deals.size), 0
    while recalled < PLAYS_RECALLED and (deals.place or tricks):
        if not deals.place:
            had_draw = len(tricks) < reading.draws_in_all
            deals = _untaken(_undrawn(deals, reading, rng) if had_draw else deals, *tricks.pop())
        card, deals = deals.trick[-1], _unplayed(deals)
        if (deals.leader[0] + deals.place) % seats != own_seat:
            weight *= _chance_of(card, network, deals)
            recalled += 1
    weight /= weight.sum()
    return weight


def _chance_of(card: Ints, network: Network, deals: Deals) -> Floats:
    legal = deals.legal()
    as_network = chances(network.layers(features(deals))[-1] / SOFTNESS, legal)
    odds = (1 - WHIM) * as_network + WHIM * legal / legal.sum(0) + REVOKE
    chance: Floats = (odds * (deals.hand == card)).sum(0)
    return chance


def _unplayed(deals: Deals) -> Deals:
    card, hands = deals.trick[-1], deals.hands.copy()
    hands[deals.place - 1, -1] = card
    return deals._replace(
        hands=in_order(hands), trick=deals.trick[:-1], unplayed=deals.unplayed + BIT[card]
    )


def _undrawn(deals: Deals, reading: Reading, rng: np.random.Generator) -> Deals:
    """Any card of a hand may be the one that it drew, but the turned card certainly was."""
    is_turned = deals.hands == reading.codes[reading.turned]
    slots = rng.integers(HAND, size=(deals.rules.seats, 1, deals.size))
    is_drawn = np.where(is_turned.any(1, keepdims=True), is_turned, slots == SLOTS)
    return deals._replace(
        hands=in_order(np.where(is_drawn, NO_CARD, deals.hands)),
        stock=np.concatenate([(deals.hands * is_drawn).sum(1), deals.stock]),
    )


def _untaken(deals: Deals, leader: int, trick: Ints) -> Deals:
    taker, points = deals.leader[0], deals.points.copy()
    points[taker % deals.rules.sides] -= POINTS[trick].sum()
    return deals._replace(
        hands=np.roll(deals.hands, taker - leader, axis=0),
        trick=np.repeat(trick[:, None], deals.size, axis=1),
        leader=np.full(deals.size, leader),
        points=points,
    )
