"""The options that games share, and how a preset and a table's choices resolve into one set."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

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


class Options(Model):
    direction: Annotated[Literal["clockwise", "anticlockwise"], AsTyped] = Field(
        description="Which way play runs. Your right is seat -1 clockwise and +1 anticlockwise."
    )

    def count_sides(self, seats: int) -> int:
        return seats

    def completed(self, chosen: Collection[str]) -> Self:
        """Fill in options that depend on others. `chosen` names those that were set explicitly."""
        return self

    def conflict(self, seats: int) -> Refusal | None:
        if seats % self.count_sides(seats):
            return conflicting(
                f"{self.count_sides(seats)} sides cannot share {seats} seats equally",
                f"{self.count_sides(seats)} bandos no pueden repartirse {seats} asientos por igual",
            )
        return None


def conflicting(english: str, spanish: str) -> Refusal:
    return Malformed.CONFLICTING_OPTIONS(why=Phrase(english, spanish))


def traditional_sides(seats: int) -> int:
    return 2 if seats in (4, 6) else seats
