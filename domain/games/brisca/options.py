"""La Brisca's options and presets."""

from typing import Annotated, Literal

from pydantic import Field

from domain.model import AsTyped, Flag
from domain.options import Options, Preset, Sides, Target, traditional_sides


class BriscaOptions(Options):
    deck: Literal[40, 48] = Field(description="The 48-card deck has 8s and 9s.")
    sides: Sides
    follow: Annotated[Literal["suit_or_trump", "free"], AsTyped] = Field(
        description="Whether a seat that holds the suit led must play that suit or a trump."
    )
    exchange: Flag = Field(description="Whether the 7 or 2 of trumps may take the turned card.")
    bonuses: Flag = Field(
        description="A point for the ace of trumps, and one for taking every trick."
    )
    scoring: Annotated[Literal["rounds", "card_points"], AsTyped] = Field(
        description="A round scores 1 for the most card points, or every side its card points."
    )
    target: Target = Field(description="The score that wins the game.")

    def count_sides(self, seats: int) -> int:
        return self.sides


def preset(rules: Preset, seats: int) -> BriscaOptions:
    if rules == "house":
        return BriscaOptions(
            deck=40,
            sides=seats,
            follow="suit_or_trump",
            exchange=False,
            bonuses=True,
            scoring="rounds",
            target=30,
            direction="clockwise",
        )
    return BriscaOptions(
        deck=40,
        sides=traditional_sides(seats),
        follow="free",
        exchange=True,
        bonuses=False,
        scoring="rounds",
        target=3,
        direction="anticlockwise",
    )
