"""A script's keys, read as people type them."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, TypeAdapter

from domain.actions import words_of
from domain.cards import TypedCard
from domain.games import GAMES
from domain.language import Refusal
from domain.malformed import OBJECT, Malformed, read
from domain.model import AsTyped, Model, Whole, keyword
from domain.options import Preset
from domain.referee.refusals import Unreadable

MOST_MOVES = 10_000

_SPACE_IN_A_CARD = re.compile(r"(?<=[0-9]) (?=[oceb]\b)")


def normalised(typed: str) -> str:
    """In lower case, with one space between words and none inside a card."""
    return _SPACE_IN_A_CARD.sub("", " ".join(words_of(typed)))


def _split_cards(typed: object) -> object:
    if isinstance(typed, list) and all(isinstance(each, str) for each in typed):
        typed = ",".join(typed)
    return normalised(typed).split() if isinstance(typed, str) else typed


WrittenCards = Annotated[
    tuple[TypedCard, ...],
    Field(fail_fast=True),
    BeforeValidator(_split_cards, json_schema_input_type=str | list[str]),
]


class Script(Model):
    """One round as someone wrote it down. Cards are a list, or text parted by spaces or commas."""

    model_config = ConfigDict(
        json_schema_extra={
            "examples": [
                {
                    "game": "truco",
                    "hands": ["7o 6o 4c", "3e 2b 12c"],
                    "moves": ["0 call envido", "1 accept", "0 play 7o"],
                }
            ]
        }
    )

    game: str
    rules: Annotated[Preset, AsTyped] = "house"
    seats: Whole | None = Field(default=None, description="By default, as many as `hands`.")
    options: dict[str, Any] = Field(default={}, description="Laid over those of `rules`.")
    dealer: Whole | None = Field(default=None, description="By default, the last seat.")
    scores: Annotated[tuple[Whole, ...], Field(fail_fast=True)] | None = Field(
        default=None, description="By side, before the round. By default, zeros."
    )
    hands: tuple[WrittenCards, ...] = Field(fail_fast=True, description="By seat, as dealt.")
    trump: WrittenCards = Field(default=(), description="La Brisca's turned card.")
    table: WrittenCards = Field(default=(), description="La Escoba's four face-up cards.")
    stock: WrittenCards = Field(
        default=(), description="The next cards to come off. The rest follow in the standard order."
    )
    moves: tuple[str, ...] = Field(
        default=(),
        max_length=MOST_MOVES,
        description="Each is a seat's number and an action's short form: `0 play 7o`.",
    )
    name: Any = Field(default=None, description="Your own label, which the verdict ignores.")
    expect: Any = Field(default=None, description="Your own note, which the verdict ignores.")


_SHAPE = TypeAdapter(Script)
_KEYS = tuple(Script.model_fields)
_OPTIONS = {name for game in GAMES.values() for name in game.options.model_fields}


def read_script(written: object) -> Script | Refusal:
    if not isinstance(written, Mapping):
        return Malformed.BAD_VALUE(field="script", value=written, wanted=OBJECT)
    if refusal := _repeated_key(written) or _unknown_key(written):
        return refusal
    fields = {keyword(key): value for key, value in written.items() if value is not None}
    if refusal := _judge_moves(fields.get("moves")):
        return refusal
    script = read(_SHAPE, fields)
    return script if isinstance(script, Refusal) else _repeated_key(script.options) or script


def _judge_moves(moves: object) -> Refusal | None:
    """Faults that the model would refuse too, but without the move's number or the count."""
    if not isinstance(moves, list):
        return None
    if len(moves) > MOST_MOVES:
        return Unreadable.TOO_MANY_MOVES(limit=MOST_MOVES, count=len(moves))
    for number, move in enumerate(moves, start=1):
        if not isinstance(move, str):
            return Unreadable.MOVE_WITHOUT_SEAT(move=number, text=move)
    return None


def _repeated_key(fields: Mapping[str, object]) -> Refusal | None:
    """Keys that differ only in letter case or spacing are one key."""
    seen = set()
    for key in map(keyword, fields):
        if key in seen:
            return Malformed.REPEATED_KEY(key=key)
        seen.add(key)
    return None


def _unknown_key(fields: Mapping[str, object]) -> Refusal | None:
    key = next((key for key in fields if keyword(key) not in _KEYS), None)
    if key is None:
        return None
    if keyword(key) in _OPTIONS:
        return Unreadable.MISPLACED_OPTION(key=key)
    if near := get_close_matches(str(keyword(key))[:40], _KEYS, n=1):
        return Unreadable.MISSPELT_KEY(key=key, near=near[0])
    return Unreadable.UNKNOWN_KEY(key=key, known=_KEYS)
