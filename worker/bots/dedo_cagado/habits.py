"""Detecting a rival who always draws from the same end of a hand, or from its middle."""

from collections.abc import Callable, Iterator, Sequence
from math import prod

from domain.events import CardsDealtSeen, Fact
from domain.games.dedo_cagado.moves import CardDrawnSeen, PairDiscarded, PairLaidDown

# From the size of a hand to a position in it.
HABITS: tuple[Callable[[int], int], ...] = (
    lambda size: 0,
    lambda size: size - 1,
    lambda size: size // 2,
)
# Moving the ace shows it to anyone who is watching, so a habit must be unlikely to be chance.
ODDS_AGAINST_LUCK = 20


def favourite_position(seat: int, size: int, history: Sequence[Fact]) -> int | None:
    """Where whoever last drew from this seat will draw from a hand of this size, if it shows."""
    draws = list(_draws_with_sizes(history))
    rival = next((draw.seat for draw, _ in reversed(draws) if draw.source == seat), None)
    choices = [(draw.position, among) for draw, among in draws if draw.seat == rival]
    if prod(among for _, among in choices) < ODDS_AGAINST_LUCK:
        return None
    matching = (habit for habit in HABITS if all(habit(among) == place for place, among in choices))
    return next((habit(size) for habit in matching), None)


def _draws_with_sizes(history: Sequence[Fact]) -> Iterator[tuple[CardDrawnSeen, int]]:
    sizes: list[int] = []
    for fact in history:
        match fact:
            case CardsDealtSeen():
                sizes = list(fact.hand_sizes)
            case PairDiscarded() | PairLaidDown():
                sizes[fact.seat] -= 2
            case CardDrawnSeen():
                yield fact, sizes[fact.source]
                sizes[fact.source] -= 1
                sizes[fact.seat] += 1
