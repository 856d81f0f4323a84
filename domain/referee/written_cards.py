"""Cards as a script lists them: `7o 6o ?`, `["7o", "6o"]` or `as de espadas y 7 de oros`."""

from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer
from pydantic_core import PydanticCustomError

from domain.cards import STANDARD_ORDER, SUITS, UNSEEN, Card, TypedCard
from domain.language import Refusal
from domain.reader.spelling import misspelt_card
from domain.reader.tokens import EITHER, SUIT_WORDS, tokens

# Enough to name every card in words, and to space them out.
LONGEST_PILE = 4000

_NO_CARD = ("y", "and", "pinta", "pintan")
_CARDS = {*STANDARD_ORDER, UNSEEN, *[UNSEEN + initial for initial in SUITS]}


def _text(typed: object) -> object:
    is_list = isinstance(typed, list) and all(isinstance(each, str) for each in typed)
    return ",".join(typed) if is_list else "" if typed is None else typed  # type: ignore[arg-type]


def _words(text: str) -> list[str]:
    words = [word for word in tokens(text.replace(UNSEEN, " ? ")) if word not in _NO_CARD]
    # A suit alone is an unseen card of that suit, as when only the trumps are remembered.
    return [UNSEEN + SUIT_WORDS[words[0]]] if len(words) == 1 and words[0] in SUIT_WORDS else words


def mistake_in(typed: object) -> Refusal | None:
    """Why a word among these cards is not one."""
    if not isinstance(text := _text(typed), str) or len(text) > LONGEST_PILE:
        return None
    wrong = [word for word in _words(text) if word not in _CARDS and EITHER not in word]
    return misspelt_card(text, wrong[0]) if wrong else None


def _split(typed: object) -> object:
    if not isinstance(text := _text(typed), str):
        return typed
    if len(text) > LONGEST_PILE:
        raise PydanticCustomError("string_too_long", "too long", {"max_length": LONGEST_PILE})
    words = _words(text)
    if either := next((word for word in words if EITHER in word), None):
        context = {"text": text, "meanings": either.split(EITHER)}
        raise PydanticCustomError("ambiguous", "ambiguous", context)
    return words


def _card_or_unseen(typed: object) -> object:
    if not isinstance(typed, str) or typed not in _CARDS:
        raise PydanticCustomError("card", "not a card")
    return typed


_READ = BeforeValidator(_split, json_schema_input_type=str | list[str])
_WRITE = PlainSerializer(lambda cards: " ".join(cards), return_type=str)

SeenCards = Annotated[tuple[TypedCard, ...], Field(fail_fast=True), _READ, _WRITE]
WrittenCards = Annotated[
    tuple[Annotated[Card, BeforeValidator(_card_or_unseen)], ...],
    Field(fail_fast=True),
    _READ,
    _WRITE,
]
