"""The options that games share, and how a preset and a table's choices resolve into one set."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from domain.language import Phrase, Refusal
from domain.malformed import Malformed
from domain.model import AsTyped, Model

Preset = Literal["house", "traditional"]
Target = Annotated[int, Field(strict=True, ge=1, le=1_000_000)]
Sides = Annotated[
    int,
    Field(strict=True, ge=2, le=6, description="How many sides play. It must divide the seats."),
]

Value = bool | int | str | None

# The options that make a game longer, which a server may limit.
LENGTHS = ("target", "rounds")


@dataclass(frozen=True)
class Condition:
    """Another option, or `seats`, has one of these values."""

    name: str
    values: tuple[Value, ...]
    words: Phrase


@dataclass(frozen=True)
class Option:
    """What people call an option and its values, and when it can be had."""

    label: Phrase
    values: Mapping[Value, Phrase] = field(default_factory=dict)
    # Unless all of these hold, any value but `off` is refused.
    needs: tuple[Condition, ...] = ()
    off: Value = False
    # Unless these other options have these values, it is accepted but changes nothing.
    matters_with: Mapping[str, Value] = field(default_factory=dict)


YES_OR_NO: Mapping[Value, Phrase] = {True: Phrase("yes", "sí"), False: Phrase("no", "no")}
TARGET = Option(Phrase("Points to win", "Puntos para ganar"))
SIDES = Option(Phrase("Sides", "Bandos"), {n: Phrase(str(n), str(n)) for n in range(2, 7)})
DECK = Phrase("Deck", "Baraja")
SCORING = Phrase("Scoring", "Puntuación")
DIRECTION = Option(
    Phrase("Direction", "Sentido"),
    {
        "clockwise": Phrase("clockwise", "horario"),
        "anticlockwise": Phrase("anticlockwise", "antihorario"),
    },
)


def deck_of(*sizes: int) -> Option:
    return Option(DECK, {size: Phrase(f"{size} cards", f"{size} cartas") for size in sizes})


class Options(Model):
    # Every field, in the order of a form. An option comes after those that it depends on.
    described: ClassVar[Mapping[str, Option]]

    direction: Annotated[Literal["clockwise", "anticlockwise"], AsTyped] = Field(
        description="Which way play runs. Your right is seat -1 clockwise and +1 anticlockwise."
    )

    def count_sides(self, seats: int) -> int:
        return seats

    def completed(self, chosen: Collection[str]) -> Self:
        """Fill in options that depend on others. `chosen` names those that were set explicitly."""
        return self

    def shares_evenly(self, seats: int) -> bool:
        return seats % self.count_sides(seats) == 0

    def conflict(self, seats: int) -> Refusal | None:
        if not self.shares_evenly(seats):
            return conflicting(
                f"{self.count_sides(seats)} sides cannot share {seats} seats equally",
                f"{self.count_sides(seats)} bandos no pueden repartirse {seats} asientos por igual",
            )
        table = dict(self, seats=seats)
        for name, option in self.described.items():
            is_met = all(table[each.name] in each.values for each in option.needs)
            if not is_met and table[name] != option.off:
                return _unmet(name, option)
        return None


def _unmet(name: str, option: Option) -> Refusal:
    english = _all_of([each.words.en for each in option.needs], "and")
    spanish = _all_of([each.words.es for each in option.needs], "y")
    why = Phrase(f"{name.replace('_', '-')} needs {english}", f"«{option.label.es}» pide {spanish}")
    return Malformed.CONFLICTING_OPTIONS(why=why, label=option.label)


def _all_of(items: list[str], conjunction: str) -> str:
    return f" {conjunction} ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def conflicting(english: str, spanish: str) -> Refusal:
    return Malformed.CONFLICTING_OPTIONS(why=Phrase(english, spanish))


def traditional_sides(seats: int) -> int:
    return 2 if seats in (4, 6) else seats
