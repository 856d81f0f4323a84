"""The Spanish deck. A card is its number and its suit's initial, such as `7o` or `12e`."""

from collections.abc import Iterable
from typing import Annotated, TypeAlias

from pydantic import BeforeValidator, WithJsonSchema
from pydantic_core import PydanticCustomError

SUITS = {"o": "oros", "c": "copas", "e": "espadas", "b": "bastos"}
FIGURES = {10: "sota", 11: "caballo", 12: "rey"}
# In a referee script, a card that nobody saw. The deal numbers them: `?0`, `?1`.
UNSEEN = "?"

Card: TypeAlias = Annotated[
    str, WithJsonSchema({"type": "string", "pattern": "^([1-9]|1[0-2])[oceb]$", "examples": ["7o"]})
]
Cards: TypeAlias = tuple[Card, ...]
Hands: TypeAlias = tuple[Cards, ...]


def _deck(*numbers: int) -> Cards:
    return tuple(f"{number}{suit}" for suit in SUITS for number in numbers)


DECKS = {
    36: _deck(*range(1, 10)),
    40: _deck(*range(1, 8), *FIGURES),
    48: _deck(*range(1, 13)),
}
STANDARD_ORDER = {card: place for place, card in enumerate(DECKS[48])}


def number(card: Card) -> int:
    return int(card[:-1])


def suit(card: Card) -> str:
    return card[-1]


def is_unseen(card: Card) -> bool:
    return card.startswith(UNSEEN)


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=STANDARD_ORDER.__getitem__))


def without(cards: Cards, *gone: Card) -> Cards:
    return tuple([card for card in cards if card not in gone])


def deal_out(cards: Cards, order: list[int], each: int) -> tuple[Hands, Cards]:
    """Deal one card at a time to the seats in `order`. Returns the hands by seat, and the rest."""
    seats = len(order)
    dealt, rest = cards[: seats * each], cards[seats * each :]
    return tuple(dealt[order.index(seat) :: seats] for seat in range(seats)), rest


def _read_card(typed: object) -> str:
    card = "".join(typed.lower().split()) if isinstance(typed, str) else None
    if card not in STANDARD_ORDER:
        raise PydanticCustomError("card", "not a card")
    return card


TypedCard: TypeAlias = Annotated[Card, BeforeValidator(_read_card)]
