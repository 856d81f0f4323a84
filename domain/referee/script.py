"""A script's keys, read as people type them."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any
from unicodedata import category

from pydantic import ConfigDict, Discriminator, Field, Tag, TypeAdapter

from domain.cards import UNSEEN, Hands
from domain.games import GAMES
from domain.language import Refusal
from domain.malformed import OBJECT, Malformed, read
from domain.model import AsTyped, Model, Whole, keyword
from domain.options import Preset, Target
from domain.referee.refusals import Unreadable
from domain.referee.written_cards import SeenCards, WrittenCards

MOST_MOVES = 10_000
LONGEST_NAME = 200

WrittenHands = Annotated[
    Annotated[tuple[WrittenCards, ...], Field(fail_fast=True), Tag("list")]
    | Annotated[dict[str, WrittenCards], Tag("map")],
    Discriminator(lambda hands: "map" if isinstance(hands, Mapping) else "list"),
]


def _optional_field(description: str) -> Any:
    return Field(default=(), description=description, exclude_if=lambda value: not value)


class Script(Model):
    """One round as someone wrote it down. Cards are a list or text; `?` is an unseen card."""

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
    round: Target = Field(default=1, description="Which round of the game this is.")
    dealer: Whole | str | None = Field(
        default=None, description="A seat, or a name in `hands`. By default, the last seat."
    )
    scores: Annotated[tuple[Whole, ...], Field(fail_fast=True)] | None = Field(
        default=None, description="By side, before the round. By default, zeros."
    )
    hands: WrittenHands = Field(description="As dealt, in seat order: a list, or a map by name.")
    trump: WrittenCards = _optional_field("La Brisca's turned card.")
    table: WrittenCards = _optional_field("La Escoba's four face-up cards.")
    stock: WrittenCards = _optional_field(
        "The next cards to come off. The rest follow in the standard order."
    )
    shuffles: Annotated[tuple[SeenCards, ...], Field(fail_fast=True, max_length=MOST_MOVES)] = (
        _optional_field("For each `shuffle` in Dedo Cagado, the order in which it left the hand.")
    )
    moves: tuple[str, ...] = Field(
        default=(),
        max_length=MOST_MOVES,
        description="Each is a seat and its move: `0 play 7o`, or `Ana: quiero retruco`.",
    )
    name: Any = Field(default=None, description="Your own label, which the verdict ignores.")
    expect: Any = Field(default=None, description="Your own note, which the verdict ignores.")

    @property
    def names(self) -> tuple[str, ...]:
        """The players' names by seat, or none if `hands` is a list."""
        return tuple(map(_tidy, self.hands)) if isinstance(self.hands, dict) else ()

    @property
    def dealt(self) -> Hands:
        return tuple(self.hands.values()) if isinstance(self.hands, dict) else self.hands

    @property
    def has_unseen_cards(self) -> bool:
        return any(UNSEEN in pile for pile in (*self.dealt, self.trump, self.table, self.stock))


def _tidy(name: str) -> str:
    return " ".join(name.split())


_SHAPE = TypeAdapter(Script)
_KEYS = tuple(Script.model_fields)
_OPTIONS = {name for game in GAMES.values() for name in game.options.model_fields}


def read_script(written: object) -> Script | Refusal:
    if not isinstance(written, Mapping):
        return Malformed.BAD_VALUE(field="script", value=written, wanted=OBJECT)
    if refusal := _repeated_key(written) or _unknown_key(written):
        return refusal
    fields = {keyword(key): value for key, value in written.items() if value is not None}
    if refusal := _judge_moves(fields.get("moves")) or _judge_names(fields.get("hands")):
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


def _judge_names(hands: object) -> Refusal | None:
    seen = set()
    for name in map(_tidy, hands if isinstance(hands, Mapping) else ()):
        if not 0 < len(name) <= LONGEST_NAME or any(category(char) == "Cc" for char in name):
            return Unreadable.BAD_NAME(name=name, limit=LONGEST_NAME)
        if name in seen:
            return Malformed.REPEATED_KEY(key=name)
        seen.add(name)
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
