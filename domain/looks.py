"""How rules look at a hand, so that the referee can run them on cards that nobody saw."""

from collections.abc import Callable
from typing import Any, TypeVar

from domain.cards import Card, Cards, is_unseen

T = TypeVar("T")


class LookedAtError(Exception):
    """A rule needs to know an unseen card. Only a referee's script has any."""

    def __init__(self, placeholder: str, answer: Callable[[Any, Cards], Any]) -> None:
        self.placeholder, self.answer = placeholder, answer


def ask(question: Callable[[Cards], T], cards: Cards) -> T:
    """`question(cards)`, in any order. The referee then tries each answer, not each hand."""
    try:
        return question(cards)
    except LookedAtError as looked:
        answer: T = looked.answer(question, cards)
        return answer


def first_that(test: Callable[[Card], bool], cards: Cards) -> Card | None:
    try:
        return next(filter(test, cards), None)
    except LookedAtError:
        seen_first = sorted(cards, key=is_unseen)
        return next((card for card in seen_first if ask(lambda one: test(*one), (card,))), None)
