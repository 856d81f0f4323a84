"""La Brisca's options and presets."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from domain.language import Phrase
from domain.model import AsTyped, Flag
from domain.options import (
    DIRECTION,
    SCORING,
    SIDES,
    TARGET,
    YES_OR_NO,
    Option,
    Options,
    Preset,
    Sides,
    Target,
    deck_of,
    traditional_sides,
)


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

    described: ClassVar[Mapping[str, Option]] = {
        "target": TARGET,
        "sides": SIDES,
        "deck": deck_of(40, 48),
        "follow": Option(
            Phrase("Following suit", "Asistir"),
            {
                "suit_or_trump": Phrase("suit or trump", "palo o triunfo"),
                "free": Phrase("free", "libre"),
            },
        ),
        "exchange": Option(Phrase("Exchange the turned card", "Cambiar la muestra"), YES_OR_NO),
        "bonuses": Option(Phrase("Bonuses", "Premios"), YES_OR_NO),
        "scoring": Option(
            SCORING,
            {
                "rounds": Phrase("rounds won", "por manos"),
                "card_points": Phrase("card points", "por tantos"),
            },
        ),
        "direction": DIRECTION,
    }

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
