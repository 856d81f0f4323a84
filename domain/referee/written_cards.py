"""Cards as a script lists them: `7o 6o ?`, `["7o", "6o"]` or `as de espadas y 7 de oros`."""

from typing import Annotated

from pydantic import BeforeValidator, Field, PlainSerializer
from pydantic_core import PydanticCustomError

from domain.cards import STANDARD_ORDER, UNSEEN, Card, TypedCard
from domain.reader.tokens import EITHER, tokens

# Enough to name every card in words, and to space them out.
LONGEST_PILE = 4000


def _split(typed: object) -> object:
    if isinstance(typed, list) and all(isinstance(each, str) for each in typed):
        typed = ",".join(typed)
    if not isinstance(typed, str):
        return typed
    if len(typed) > LONGEST_PILE:
        raise PydanticCustomError("string_too_long", "too long", {"max_length": LONGEST_PILE})
    words = [word for word in tokens(typed.replace(UNSEEN, " ? ")) if word not in ("y", "and")]
    if either := next((word for word in words if EITHER in word), None):
        context = {"text": typed, "meanings": either.split(EITHER)}
        raise PydanticCustomError("ambiguous", "ambiguous", context)
    return words


def _card_or_unseen(typed: object) -> object:
    if not isinstance(typed, str) or (typed != UNSEEN and typed not in STANDARD_ORDER):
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
