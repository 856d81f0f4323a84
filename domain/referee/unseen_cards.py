"""Cards that nobody saw, which go through a game's rules until a rule looks at one."""

from collections.abc import Callable, Mapping
from copy import copy
from dataclasses import replace
from typing import Any, NoReturn, SupportsIndex, TypeVar

from domain.cards import Card, is_unseen, without
from domain.events import CardsDealt, Event, Public
from domain.game import AnyGame, AnyMatch
from domain.language import Refusal

EventT = TypeVar("EventT", bound=Event)

# What some unseen cards are supposed to be, by their placeholders: `{"?0": "7o"}`.
Guess = Mapping[str, Card]


class LookedAtError(Exception):
    """A rule needs to know an unseen card for which there is no guess."""

    def __init__(self, placeholder: str) -> None:
        self.placeholder = placeholder


class UnseenCards:
    """The unseen cards of one deal. They behave as `guess` says."""

    def __init__(self, game: AnyGame, match: AnyMatch, deal: CardsDealt) -> None:
        self.guess: Guess = {}
        cards = [card for pile in (*deal.hands, deal.face_up, deal.stock) for card in pile]
        self.unlisted = without(game.deck(match), *cards)
        self._stand_ins = {card: _StandIn(card, self) for card in cards if is_unseen(card)}
        self._evolve = game.evolve
        # The same rules, whose state holds a stand-in wherever an event has a placeholder.
        self.game = copy(game)
        self.game.evolve = self._evolve_with_stand_ins  # type: ignore[method-assign]

    def card_for(self, placeholder: str) -> Card:
        if placeholder not in self.guess:
            raise LookedAtError(placeholder)
        return self.guess[placeholder]

    def shown(self, event: Event) -> Event:
        """Replace the unseen cards in a public event with their guesses."""
        return _with_cards(event, self.card_for) if isinstance(event, Public) else event

    def explained(self, refusal: Refusal) -> Refusal:
        facts = {name: _mapped(fact, self.card_for) for name, fact in refusal.facts.items()}
        return replace(refusal, facts=facts)

    def guessed(self, deal: CardsDealt) -> CardsDealt:
        guess = self.guess
        *hands, face_up, stock = (
            tuple(map(guess.get, pile, pile)) for pile in (*deal.hands, deal.face_up, deal.stock)
        )
        return CardsDealt(hands=tuple(hands), face_up=face_up, stock=stock)

    def _evolve_with_stand_ins(self, match: AnyMatch, event: Event) -> AnyMatch:
        return self._evolve(match, _with_cards(event, self._stand_ins.__getitem__))


class _StandIn(str):
    """An unseen card. It can be passed around, and any look at its value uses the guess."""

    placeholder: str
    _cards: UnseenCards

    def __new__(cls, placeholder: str, cards: UnseenCards) -> "_StandIn":
        stand_in = super().__new__(cls, placeholder)
        stand_in.placeholder, stand_in._cards = placeholder, cards
        return stand_in

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _StandIn):
            return self is other
        cards = self._cards
        if self.placeholder not in cards.guess and other in cards.guess.values():
            return False
        return other in cards.unlisted and cards.card_for(self.placeholder) == other

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._cards.card_for(self.placeholder))

    def __getitem__(self, key: SupportsIndex | slice) -> str:
        return self._cards.card_for(self.placeholder)[key]

    def _unanswerable(self, *arguments: Any) -> NoReturn:
        raise TypeError("Rules must read a card with `number`, `suit`, `==` or a look-up")

    __lt__ = __le__ = __gt__ = __ge__ = __contains__ = __iter__ = endswith = _unanswerable


def _with_cards(event: EventT, card_for: Callable[[str], Card]) -> EventT:
    if "'?" not in str(fields := event.__dict__):
        return event
    return event.model_copy(update={name: _mapped(each, card_for) for name, each in fields.items()})


def _mapped(value: object, card_for: Callable[[str], Card]) -> object:
    if isinstance(value, tuple):
        return tuple([_mapped(each, card_for) for each in value])
    if isinstance(value, _StandIn):
        return card_for(value.placeholder)
    return card_for(value) if isinstance(value, str) and is_unseen(value) else value
