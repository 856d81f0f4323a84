"""What the cards played, the counts declared, son buenas and a flor say of the hidden hands."""

import numpy as np

from worker.bots.truco.deck import NO_CARD, RANK, Array, are_flores, envido_counts
from worker.bots.truco.rounds import FLOR, Rounds


def _tally_hands() -> Array:
    """By two cards played, a count and a card: how many hands under that count hold all three.

    The second card played, or both, may be `NO_CARD`. Each flor is tallied again as `FLOR`.
    """
    first, second, third = triples = np.indices((NO_CARD,) * 3).reshape(3, -1)
    hands = triples.T[(first != second) & (second != third) & (first != third)]
    flores = hands[are_flores(hands)]
    tally = np.zeros((NO_CARD + 1, NO_CARD + 1, FLOR + 2, NO_CARD), np.int16)
    tally[hands[:, 0], hands[:, 1], envido_counts(hands) + 1, hands[:, 2]] = 1
    tally[flores[:, 0], flores[:, 1], FLOR + 1, flores[:, 2]] = 1
    tally[:, NO_CARD] = tally.sum(axis=1, dtype=np.int16)
    tally[NO_CARD, NO_CARD] = tally[:, NO_CARD].sum(axis=0)
    return tally.cumsum(axis=2, dtype=np.int16)


_HOLDING = _tally_hands()
_HANDS_UNDER = _HOLDING.sum(axis=3)
_COUNT_UNDER = _HANDS_UNDER / np.maximum(_HANDS_UNDER[..., FLOR, None], 1)
# By card and rank: whether the card is under that rank.
_UNDER = {
    ranking: (rank[:NO_CARD, None] < np.arange(rank.max() + 2)).astype(np.float32)
    for ranking, rank in RANK.items()
}


def card_under(rounds: Rounds, seat: Array) -> Array:
    """By other seat, in order from `seat`, and rank: the chance that a card it holds is lower."""
    rows, order = rounds.order_from(seat)
    others = rows, order[:, 1:]
    unseen = np.ones((len(seat), NO_CARD + 1), np.float32)
    unseen[rows, rounds.played.reshape(len(seat), 3 * rounds.seats)] = 0
    unseen[rows, rounds.hands[rounds.rows, seat]] = 0
    played = rounds.played[others]
    first, second = played[..., 0], played[..., 1]
    hands = (
        _HOLDING[first, second, rounds.at_most[others] + 1]
        - _HOLDING[first, second, rounds.at_least[others]]
    )
    weights = (hands * unseen[:, None, :NO_CARD]).reshape(-1, NO_CARD)
    under = weights @ _UNDER[rounds.options.ranking]
    chances: Array = under / np.maximum(under[:, -1:], 1)
    return chances.reshape(*first.shape, under.shape[1])


def count_under(played: Array, count: Array) -> Array:
    """The chance that a seat which has played these cards was dealt less than this count."""
    chances = _COUNT_UNDER[played[..., 0], played[..., 1], count]
    all_shown = played[..., 2] != NO_CARD
    if all_shown.any():
        return np.where(all_shown, envido_counts(played) < count, chances)
    return np.asarray(chances)
