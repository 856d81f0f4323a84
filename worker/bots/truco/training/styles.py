"""A population of rule players, from tight to loose and from passive to wild, to train against."""

import numpy as np
from numpy.random import Generator

from worker.bots.truco.deck import RANK, STRENGTH, Array
from worker.bots.truco.position import Move, Position, best_on_table, envido_calls, needs

# Each player draws each trait evenly from its range. A chance under 0 is never, over 1 always.
TRAITS = {
    "count_to_open": (21, 31),
    "count_to_accept": (22, 30),
    "count_to_raise": (27, 36),
    "caution_with_the_falta": (0, 6),
    "rating_to_call": (0.6, 1.05),
    "rating_to_accept": (0.4, 0.9),
    "caution_with_raises": (0, 0.1),
    "weight_of_tricks": (0, 0.25),
    "weight_of_second_card": (0, 0.6),
    "bluffs": (-0.3, 0.35),
    "waits_a_trick": (-1, 1.5),
    "opens_high": (-0.7, 1.5),
    "goes_on_high": (-0.3, 2),
    "spares_partner": (-0.5, 2),
    "folds": (-0.3, 0.2),
}


def traits_of(styles: Array) -> Array:
    """A record of traits for each row of `styles`, which says where in its range each lies."""
    low, high = np.array(list(TRAITS.values())).T
    traits: Array = (low + (high - low) * styles).view([(name, float) for name in TRAITS])
    return traits[:, 0]


def styled_move(now: Position, legal: Array, trait: Array, rng: Generator) -> int:
    count, bluffs = now.counts[now.seat], trait["bluffs"]
    rating = _rating(now, trait) - (now.stake - 1) * trait["caution_with_raises"]
    holds_back = now.trick == 0 and rng.random() < trait["waits_a_trick"]
    calls = rating - 0.1 * now.truco_waits > trait["rating_to_call"] and not holds_back
    opens = count >= trait["count_to_open"] or rng.random() < bluffs
    wary_count = count - envido_calls(now)[2] * trait["caution_with_the_falta"]
    if now.envido_waits:
        forfeit = now.forfeit
        accepts = wary_count - forfeit / 2 >= trait["count_to_accept"] - 0.5
    else:
        accepts, forfeit = rating > trait["rating_to_accept"], now.stake
    for move, wanted in (
        (Move.FALTA_ENVIDO, count >= trait["count_to_raise"] + 3 or 20 * rng.random() < bluffs),
        (Move.REAL_ENVIDO, count >= trait["count_to_raise"] or 6 * rng.random() < bluffs),
        (Move.ENVIDO, opens and not now.envido_waits),
        (Move.TRUCO, calls or (now.stake + 2 * now.truco_waits) * rng.random() < bluffs),
        (Move.ACCEPT, accepts or needs(now, 1 - now.seat % 2) <= forfeit),
        (Move.DECLINE, now.envido_waits or now.truco_waits),
        (Move.FOLD, rating < 0.3 and rng.random() < trait["folds"]),
    ):
        if wanted and legal[move.value]:
            return move.value
    return _card(now, trait, rng)


def _trick(now: Position) -> tuple[int, int, int]:
    """The best rank of each side in the trick, and how many cards held would beat the rivals'."""
    rank, side = RANK[now.ranking], now.seat % 2
    ours, theirs, winners = rank[best_on_table(now, side)], rank[best_on_table(now, 1 - side)], 0
    for card in now.hands[now.seat]:
        winners += rank[card] > theirs
    return ours, theirs, winners


def _card(now: Position, trait: Array, rng: Generator) -> int:
    ours, theirs, winners = _trick(now)
    lowest = 2 - now.trick
    if theirs == 0:
        leads_high = trait["goes_on_high"] if now.trick else trait["opens_high"]
        return 0 if rng.random() < leads_high else lowest
    ducks = winners == 0 or (ours > theirs and rng.random() < trait["spares_partner"])
    return lowest if ducks else winners - 1


def _rating(now: Position, trait: Array) -> float:
    """A rough estimate of the round, from the two best live cards and how the tricks have gone."""
    strength, hand = STRENGTH[now.ranking], now.hands[now.seat]
    on_table = strength[now.played[now.seat, now.trick]]
    best = max(strength[hand[0]], on_table)
    second = max(strength[hand[1]], min(strength[hand[0]], on_table))
    cards = best - (second > 0) * trait["weight_of_second_card"] * (best - second)
    ours, theirs, winners = _trick(now)
    is_beaten = theirs > ours and winners == 0
    lead = (now.taken[0] + now.taken[1]) * (1 - 2 * (now.seat % 2)) - is_beaten * now.trick
    return float(cards + trait["weight_of_tricks"] * lead)
