"""A population of rule players, from tight to loose and from passive to wild, to train against."""

import numpy as np
from numpy.random import Generator

from worker.bots.truco.deck import RANK, STRENGTH, Array
from worker.bots.truco.rounds import Move, Rounds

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


def draw_styles(size: int, rng: Generator) -> Array:
    """For each player, where in its range each trait lies, from 0 to 1."""
    return rng.random((size, len(TRAITS)), np.float32)


def styled_moves(now: Rounds, seat: Array, legal: Array, styles: Array, rng: Generator) -> Array:
    trait = {
        name: low + (high - low) * share
        for (name, (low, high)), share in zip(TRAITS.items(), styles.T, strict=True)
    }

    def sometimes(name: str, rarer: Array | int = 1) -> Array:
        return np.asarray(rng.random(len(seat)) * rarer < trait[name])

    rank = RANK[now.options.ranking]
    held, table = rank[now.hands[now.rows, seat]], rank[now.on_table[now.order_from(seat)]]
    ours, theirs = table[:, ::2].max(axis=1), table[:, 1::2].max(axis=1)
    lowest, winners = (held > 0).sum(axis=1) - 1, (held > theirs[:, None]).sum(axis=1)
    leads_high = np.where(now.trick == 0, sometimes("opens_high"), sometimes("goes_on_high"))
    ducks = (winners == 0) | (ours > theirs) & sometimes("spares_partner")
    card = np.where(theirs == 0, lowest * ~leads_high, np.where(ducks, lowest, winners - 1))

    count = now.counts[now.rows, seat]
    wary_count = count - now.envidos[..., 2].any(axis=1) * trait["caution_with_the_falta"]
    takes_envido = wary_count - now.forfeit / 2 >= trait["count_to_accept"] - 0.5
    is_beaten = (theirs > ours) & (winners == 0)
    rating = _rating(now, seat, is_beaten, trait) - (now.stake - 1) * trait["caution_with_raises"]
    holds_back = (now.trick == 0) & sometimes("waits_a_trick")
    calls = rating - 0.1 * now.truco_waits > trait["rating_to_call"]
    cannot_pay = now.needs(1 - seat % 2) <= np.where(now.envido_waits, now.forfeit, now.stake)
    opens = (count >= trait["count_to_open"]) | sometimes("bluffs")
    choices = {
        Move.FALTA_ENVIDO: (count >= trait["count_to_raise"] + 3) | sometimes("bluffs", 20),
        Move.REAL_ENVIDO: (count >= trait["count_to_raise"]) | sometimes("bluffs", 6),
        Move.ENVIDO: opens & ~now.envido_waits,
        Move.TRUCO: calls & ~holds_back | sometimes("bluffs", now.stake + 2 * now.truco_waits),
        Move.ACCEPT: cannot_pay
        | np.where(now.envido_waits, takes_envido, rating > trait["rating_to_accept"]),
        Move.DECLINE: np.True_,
        Move.FOLD: (rating < 0.3) & sometimes("folds"),
    }
    return np.select([when & legal[:, move] for move, when in choices.items()], list(choices), card)


def _rating(now: Rounds, seat: Array, is_beaten: Array, trait: dict[str, Array]) -> Array:
    """A rough estimate of the round, from the two best live cards and how the tricks have gone."""
    strength = STRENGTH[now.options.ranking]
    live = np.column_stack([now.hands[now.rows, seat], now.on_table[now.rows, seat]])
    *_, second, best = np.sort(strength[live]).T
    cards = best - (second > 0) * trait["weight_of_second_card"] * (best - second)
    lead = now.taken.sum(axis=1) * (1 - 2 * (seat % 2)) - is_beaten * now.trick
    rating: Array = cards + trait["weight_of_tricks"] * lead
    return rating
