"""A script's keys, read as people type them."""

from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, Any
from unicodedata import category

from pydantic import ConfigDict, Discriminator, Field, Tag, TypeAdapter

from domain.cards import Hands
from domain.games import GAMES
from domain.language import Phrase, Refusal
from domain.malformed import OBJECT, Malformed, read
from domain.model import AsTyped, Flag, Model, Whole, added, keyword
from domain.options import Preset, Target
from domain.referee.refusals import NoSpeaker, Unreadable, hand_of
from domain.referee.written_cards import SeenCards, WrittenCards, mistake_in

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
    duels: Flag = added(False, "Whether the round is three duels. Needs Truco's `pica_pica`.")
    hands: WrittenHands = Field(
        default=(),
        description="As dealt: a list, or a map by name. Their order gives the seats, from 0."
        " Without it, the players sit in the order in which they first play.",
    )
    trump: WrittenCards = _optional_field("La Brisca's turned card, or only its suit.")
    table: WrittenCards = _optional_field("La Escoba's four face-up cards.")
    stock: WrittenCards = _optional_field("The next cards to come off. The rest are unseen.")
    shuffles: Annotated[tuple[SeenCards, ...], Field(fail_fast=True, max_length=MOST_MOVES)] = (
        _optional_field("For each `shuffle` in Dedo Cagado, the order in which it left the hand.")
    )
    moves: tuple[str, ...] = Field(
        default=(),
        max_length=MOST_MOVES,
        description="Each is a seat and its move or claim: `0 play 7o`, or `Ana: quiero, 27`.",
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
    if not isinstance(script := read(_SHAPE, fields), Refusal):
        return _repeated_key(script.options) or script
    return (_misspelt_card(fields) if script.rule == Malformed.NOT_A_CARD else None) or script


def is_name(name: str) -> bool:
    return 0 < len(name) <= LONGEST_NAME and all(category(char) != "Cc" for char in name)


def _misspelt_card(fields: Mapping[object, object]) -> Refusal | None:
    """The model finds a card that it cannot read, but not whose it is or which word is wrong."""
    hands = fields.get("hands")
    by_seat = dict(enumerate(hands)) if isinstance(hands, list) else hands
    piles = {
        **{
            hand_of(_tidy(player) if isinstance(player, str) else player): cards
            for player, cards in (by_seat.items() if isinstance(by_seat, Mapping) else ())
        },
        **{Phrase(repr(key), repr(key)): fields.get(key) for key in ("trump", "table", "stock")},
    }
    found = ((place, mistake_in(cards)) for place, cards in piles.items())
    return next((Unreadable.NOT_A_CARD(place=at, why=why) for at, why in found if why), None)


def _judge_moves(moves: object) -> Refusal | None:
    """Faults that the model would refuse too, but without the move's number or the count."""
    if not isinstance(moves, list):
        return None
    if len(moves) > MOST_MOVES:
        return Unreadable.TOO_MANY_MOVES(limit=MOST_MOVES, count=len(moves))
    for number, move in enumerate(moves, start=1):
        if not isinstance(move, str):
            return Unreadable.MOVE_WITHOUT_SEAT(
                move=number, text=move, why=NoSpeaker.MISSING(who=0)
            )
    return None


def _judge_names(hands: object) -> Refusal | None:
    seen = set()
    for name in map(_tidy, hands if isinstance(hands, Mapping) else ()):
        if not is_name(name):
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
