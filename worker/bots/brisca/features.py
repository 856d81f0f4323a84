"""The network's inputs: only what the seat that is due can see."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from worker.bots.brisca import codes
from worker.bots.brisca.codes import BIT, NO_CARD, RANK, RANKS, SUIT, TRUMPS, Floats, Ints
from worker.bots.brisca.deals import Deals

Part = NDArray[Any]

_SOTA = RANK[codes.CODES["10o"]]
_RANK_POINTS = codes.POINTS[SUIT == TRUMPS]
_IS_CARD = np.arange(NO_CARD + 1) != NO_CARD
_RANK_STEPS = np.vstack(
    [_IS_CARD, np.minimum(RANK, 5) / 5, np.arange(_SOTA, RANKS)[:, None] <= RANK]
)
_HOLDS = np.arange(codes.ONE_SUIT + 1) >> np.arange(RANKS)[:, None] & 1
_ABOVE = codes.ONE_SUIT & -2 << RANK
_PLAIN_SHIFTS = RANKS * np.arange(1, 4)[:, None]


def _table(*rows: Part) -> Floats:
    return np.vstack(rows, dtype=np.float32)


# Columns for each card, each set of ranks in one suit, and each count of card points.
CARD = _table(_RANK_STEPS * (SUIT != TRUMPS), _RANK_STEPS * (SUIT == TRUMPS))
_TURNED = _table(_RANK_STEPS)
_RANK_SET = _table(_HOLDS[_SOTA:], _HOLDS[:_SOTA].sum(0) / 3)
_THREAT = _table(_HOLDS.sum(0) / 4, _HOLDS.max(0), _RANK_POINTS @ _HOLDS / 15)
_SCORE = _table(
    np.clip(
        (np.arange(121) - np.c_[[0, 20, 30, 38, 44, 49, 53, 57, 60]])
        / np.c_[[20, 10, 8, 6, 5, 4, 4, 3, 1]],
        0,
        1,
    )
)


def features(deals: Deals) -> Floats:
    """A column for each deal."""
    unseen = deals.unplayed - BIT[deals.hand].sum(0) - BIT[deals.stock[-1:]].sum(0)
    parts = (*_hand(deals, unseen), *_trick(deals), *_others(deals, unseen), _common(deals))
    return stacked(parts, deals.size)


def stacked(parts: tuple[Part, ...], size: int) -> Floats:
    return np.concatenate([part.reshape(-1, size) for part in parts], dtype=np.float32)


def _hand(deals: Deals, unseen: Ints) -> tuple[Part, ...]:
    hand, suits = deals.hand, SUIT[deals.hand]
    in_suit = unseen >> RANKS * suits & codes.ONE_SUIT
    return (
        CARD.take(hand, axis=1),
        _RANK_SET.take(in_suit, axis=1),
        _THREAT.take(in_suit & _ABOVE[hand], axis=1),
        suits == suits[[1, 2, 0]],
        deals.legal(),
    )


def _trick(deals: Deals) -> tuple[Part, ...]:
    """The trick, the card points, and what each card of the hand would do to them."""
    is_ours = np.arange(deals.rules.sides)[:, None] == deals.side
    ours, theirs = (deals.points * is_ours).sum(0), (deals.points * ~is_ours).max(0)
    best, place = deals.winning() if deals.place else (np.full(deals.size, NO_CARD), deals.leader)
    has_best = best != NO_CARD
    takes = codes.BEATS[deals.hand, best] & has_best
    at_stake = codes.POINTS[deals.trick].sum(0)
    with_card = at_stake + codes.POINTS[deals.hand]
    return (
        CARD.take(best, axis=1),
        has_best & ((deals.place - place) % deals.rules.sides == 0),
        at_stake / 15,
        takes,
        takes * with_card / 15,
        (has_best & ~takes) * with_card / 15,
        ours + with_card > 60,
        theirs + with_card > 60,
        _SCORE.take(ours, axis=1),
        _SCORE.take(theirs, axis=1),
        np.clip((ours - theirs) / 25, -2, 2),
        (120 - deals.points.sum(0)) / 60,
    )


def _others(deals: Deals, unseen: Ints) -> tuple[Part, ...]:
    """The cards outside the hand."""
    rules, trumps = deals.rules, unseen & codes.ONE_SUIT
    plain = _RANK_SET.take(unseen >> _PLAIN_SHIFTS & codes.ONE_SUIT, axis=1)
    rivals = [place for place in range(rules.seats) if (place - deals.place) % rules.sides]
    exposed = BIT[deals.hands[rivals]].sum((0, 1)) & deals.shown
    turned = deals.stock[-1] if deals.draws_left else np.full(deals.size, NO_CARD)
    count = np.maximum(np.bitwise_count(unseen), 1)
    return (
        _RANK_SET.take(trumps, axis=1),
        _THREAT.take(trumps, axis=1),
        2 * np.bitwise_count(trumps) / count,
        plain.sum(1) / 2,
        3 * plain[3:5].sum((0, 1)) / count,
        (plain[3] + plain[4] == 0).sum(0) / 2,
        _THREAT.take(exposed, axis=1),
        _TURNED.take(turned, axis=1),
    )


def _common(deals: Deals) -> Part:
    """What all the deals have in common."""
    rules, draws = deals.rules, deals.draws_left
    to_play = rules.seats - 1 - deals.place
    partners_to_play = to_play // rules.sides
    facts = [
        draws / 10,
        *(draws <= few for few in (0, 1, 2, 3, 5, 8)),
        deals.place == 0,
        to_play == 0,
        (to_play - partners_to_play) / 2,
        partners_to_play,
        (rules.seats - 2) / 2,
        (rules.sides - 2) / 2,
        rules.must_follow,
        rules.exchange,
    ]
    return np.broadcast_to(np.array(facts, np.float32)[:, None], (len(facts), deals.size))
