"""Cards that nobody saw, which go through a game's rules until a rule looks at one."""

from collections.abc import Callable, Hashable, Iterable
from copy import copy
from dataclasses import replace
from typing import Any, NoReturn, SupportsIndex, TypeVar

from domain.cards import Card, Cards, is_unseen, without
from domain.events import CardsDealt, Event
from domain.game import AnyGame, AnyMatch
from domain.language import Refusal
from domain.looks import LookedAtError
from domain.model import Model
from domain.referee.tries import Tries
from domain.referee.unseen_knowledge import BIT, Choices, Knowledge, cards_in

ModelT = TypeVar("ModelT", bound=Model)

# Asking a question of this many hands, or checking this many cases, takes about as long as a move.
HANDS_IN_A_TRY = 25
CASES_IN_A_TRY = 2


class ForkError(Exception):
    """What a rule asks is not known yet. It is in each of `cases`, which cover every deal."""

    def __init__(self, cases: list[Knowledge]) -> None:
        self.cases = cases


class UnseenCards:
    """The unseen cards of one deal. They behave as `known` says."""

    def __init__(self, game: AnyGame, match: AnyMatch, deal: CardsDealt, tries: Tries) -> None:
        cards = [card for pile in (*deal.hands, deal.face_up, deal.stock) for card in pile]
        self._stand_ins = {card: _StandIn(card, self) for card in cards if is_unseen(card)}
        self.known = Knowledge.at_first(without(game.deck(match), *cards), self._stand_ins)
        self._match, self._deal, self._tries, self._evolve = match, deal, tries, game.evolve
        self._answers: dict[Hashable, dict[object, Choices]] = {}
        # The same rules, whose state holds a stand-in wherever an event has a placeholder.
        self.game = copy(game)
        self.game.evolve = self._evolve_with_stand_ins  # type: ignore[method-assign]

    def stand_ins(self, pile: Cards) -> Cards:
        return tuple([self._stand_ins[str(card)] if is_unseen(card) else card for card in pile])

    def card_for(self, placeholder: str) -> Card:
        if placeholder not in self.known.placed:
            raise LookedAtError(placeholder, self._answer)
        return self.known.placed[placeholder]

    def each_card(self, placeholder: str) -> list[Knowledge]:
        """A case for each card that this one could be."""
        cards = list(self.known.cards_for(placeholder))
        self._tries.spend(len(cards))
        return self._possible(self.known.with_card(placeholder, card) for card in cards)

    def showing(self, known: Knowledge, pile: Cards, card: Card) -> list[Knowledge]:
        """The ways in which a card can be in a pile. With none, the rules will say so."""
        places = [each for each in known.open_in(pile) if known.mask_for(each) & BIT[card]]
        if not self.game.hand_order_matters:
            places = known.narrowest(places)
        return self._possible(known.with_card(each, card) for each in places) or [known]

    def is_card(self, placeholder: str, card: object) -> bool:
        if placeholder in self.known.placed:
            return self.known.placed[placeholder] == card
        if not self.known.mask_for(placeholder) & BIT.get(str(card), 0):
            return False
        known, place = self.known, frozenset([placeholder])
        if (choices := known.choices_for(place)) is None:
            return self.card_for(placeholder) == card
        it_is_not = known.narrowed(place, choices - {BIT[str(card)]})
        raise ForkError(self._possible([known.with_card(placeholder, str(card)), it_is_not]))

    def _answer(self, question: Callable[[Cards], object], cards: Cards) -> object:
        known = self.known
        places = frozenset(known.open_in(cards))
        seen = tuple([known.card_at(card) for card in cards if str(card) not in places])
        if (choices := known.choices_for(places)) is None:
            return question(cards)
        key = (question, seen, choices)
        if key not in self._answers:
            self._tries.spend(len(choices) // HANDS_IN_A_TRY)
            found: dict[object, list[int]] = {}
            for mask in choices:
                found.setdefault(question((*seen, *cards_in(mask))), []).append(mask)
            likeliest_first = sorted(found.items(), key=lambda each: -len(each[1]))
            self._answers[key] = {answer: frozenset(masks) for answer, masks in likeliest_first}
            for answer, part in self._answers[key].items():
                self._answers[question, seen, part] = {answer: part}
        if len(answers := self._answers[key]) == 1:
            return next(iter(answers))
        raise ForkError(self._possible(known.narrowed(places, part) for part in answers.values()))

    def _possible(self, cases: Iterable[Knowledge]) -> list[Knowledge]:
        cases = list(cases)
        self._tries.spend(len(cases) // CASES_IN_A_TRY)
        return [
            case
            for case in cases
            if case.fits_a_deal(self._tries)
            and not self.game.judge_deal(self._match, with_cards(self._deal, case.card_at))
        ]

    def _evolve_with_stand_ins(self, match: AnyMatch, event: Event) -> AnyMatch:
        return self._evolve(match, with_cards(event, self._stand_ins.__getitem__))


class _StandIn(str):
    """An unseen card. It can be passed around, and any look at its value asks what is known."""

    placeholder: str
    _cards: UnseenCards

    def __new__(cls, placeholder: str, cards: UnseenCards) -> "_StandIn":
        stand_in = super().__new__(cls, placeholder)
        stand_in.placeholder, stand_in._cards = placeholder, cards
        return stand_in

    def __eq__(self, other: object) -> bool:
        if isinstance(other, _StandIn):
            return self is other
        return self._cards.is_card(self.placeholder, other)

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self._cards.card_for(self.placeholder))

    def __getitem__(self, key: SupportsIndex | slice) -> str:
        return self._cards.card_for(self.placeholder)[key]

    def _unanswerable(self, *arguments: Any) -> NoReturn:
        raise TypeError("Rules must read a card with `number`, `suit`, `==` or a look-up")

    __lt__ = __le__ = __gt__ = __ge__ = __contains__ = __iter__ = endswith = _unanswerable


def names_unseen_card(model: Model) -> bool:
    return "'?" in str([each for each in model.__dict__.values() if not isinstance(each, dict)])


def with_cards(model: ModelT, card_for: Callable[[str], Card]) -> ModelT:
    """The same, with `card_for` each placeholder."""
    if not names_unseen_card(model):
        return model
    fields = model.__dict__
    return model.model_copy(update={name: _mapped(each, card_for) for name, each in fields.items()})


def explained(refusal: Refusal, card_for: Callable[[str], Card]) -> Refusal:
    facts = {
        name: explained(fact, card_for) if isinstance(fact, Refusal) else _mapped(fact, card_for)
        for name, fact in refusal.facts.items()
        if name != "text"
    }
    return replace(refusal, facts={**refusal.facts, **facts})


def _mapped(value: object, card_for: Callable[[str], Card]) -> object:
    if isinstance(value, tuple):
        return tuple([_mapped(each, card_for) for each in value])
    return card_for(str(value)) if isinstance(value, str) and is_unseen(value) else value
