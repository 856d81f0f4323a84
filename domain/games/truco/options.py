"""Truco's options and presets."""

from collections.abc import Collection, Mapping
from typing import Annotated, ClassVar, Literal, Self

from pydantic import Field

from domain.language import Phrase
from domain.model import AsTyped, Flag
from domain.options import DIRECTION, TARGET, YES_OR_NO, Condition, Option, Options, Preset, Target

# A side is in the *malas* until it has this many points, unless the table says otherwise.
MALAS = 15

_TRADITIONAL_BETS = Condition(
    "bets", ("traditional",), Phrase("traditional bets", "cantos tradicionales")
)
_TRADITIONAL_RANKING = Condition(
    "ranking",
    ("traditional",),
    Phrase("the traditional ranking", "el orden tradicional de las cartas"),
)
_PARTNERS = Condition("seats", (4, 6), Phrase("4 or 6 seats", "4 o 6 jugadores"))
_SIX_SEATS = Condition("seats", (6,), Phrase("6 seats", "6 jugadores"))
_NO_FLOR = Condition("flor", (False,), Phrase("no flor", "jugar sin flor"))
_HOUSE = Phrase("house", "de la casa")


class TrucoOptions(Options):
    ranking: Annotated[Preset, AsTyped] = Field(description="The order of the cards in a trick.")
    bets: Annotated[Preset, AsTyped] = Field(
        description="House bets have no raises; traditional ones have retruco and envido chains."
    )
    target: Target = Field(description="The score that wins the game.")
    falta: Annotated[Literal["leader", "malas_win", "malas_end"] | None, AsTyped] = Field(
        description="What the falta pays under traditional bets. Null under house bets."
    )
    flor: Flag = Field(description="Whether three cards of a suit score. Needs traditional bets.")
    malas: Target = Field(
        default=MALAS, description="The score at which the malas end. Needs traditional bets."
    )
    signals: Flag = Field(
        default=False,
        description="Whether partners may make signs. Needs 4 or 6 seats and traditional ranking.",
    )
    pica_pica: Flag = Field(
        default=False,
        description="Whether every other round in mid-game is three duels."
        " Needs 6 seats, traditional bets and no flor.",
    )

    described: ClassVar[Mapping[str, Option]] = {
        "target": TARGET,
        "ranking": Option(
            Phrase("Order of the cards", "Orden de las cartas"),
            {"house": _HOUSE, "traditional": Phrase("traditional", "tradicional")},
        ),
        "bets": Option(
            Phrase("Calls", "Cantos"),
            {"house": _HOUSE, "traditional": Phrase("traditional", "tradicionales")},
        ),
        "flor": Option(Phrase("Flor", "Flor"), YES_OR_NO, needs=(_TRADITIONAL_BETS,)),
        "falta": Option(
            Phrase("Falta envido", "Falta envido"),
            {
                "leader": Phrase("what the leader lacks", "lo que falta al primero"),
                "malas_win": Phrase("wins in the malas", "gana en las malas"),
                "malas_end": Phrase("to the end of the malas", "hasta el final de las malas"),
            },
            needs=(_TRADITIONAL_BETS,),
            off=None,
        ),
        "malas": Option(
            Phrase("Points that end the malas", "Puntos en que acaban las malas"),
            needs=(_TRADITIONAL_BETS,),
            off=MALAS,
        ),
        "signals": Option(
            Phrase("Signs between partners", "Señas entre compañeros"),
            YES_OR_NO,
            needs=(_PARTNERS, _TRADITIONAL_RANKING),
        ),
        "pica_pica": Option(
            Phrase("Pica-pica (duels)", "Pica-pica (duelos)"),
            YES_OR_NO,
            needs=(_SIX_SEATS, _TRADITIONAL_BETS, _NO_FLOR),
        ),
        "direction": DIRECTION,
    }

    def count_sides(self, seats: int) -> int:
        return 2

    def completed(self, chosen: Collection[str]) -> Self:
        if self.bets == "traditional":
            return self.model_copy(update={"falta": self.falta or "leader"})
        return self if "falta" in chosen else self.model_copy(update={"falta": None})


def preset(rules: Preset, seats: int) -> TrucoOptions:
    if rules == "house":
        return TrucoOptions(
            ranking="house", bets="house", target=15, falta=None, flor=False, direction="clockwise"
        )
    return TrucoOptions(
        ranking="traditional",
        bets="traditional",
        target=30,
        falta="leader",
        flor=False,
        direction="anticlockwise",
    )
