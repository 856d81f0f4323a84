"""Truco's options and presets."""

from collections.abc import Collection
from typing import Annotated, Literal, Self

from pydantic import Field

from domain.language import Refusal
from domain.model import AsTyped, Flag
from domain.options import Options, Preset, Target, conflicting

# A side is in the *malas* until it has this many points, unless the table says otherwise.
MALAS = 15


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

    def count_sides(self, seats: int) -> int:
        return 2

    def completed(self, chosen: Collection[str]) -> Self:
        if self.bets == "traditional":
            return self.model_copy(update={"falta": self.falta or "leader"})
        return self if "falta" in chosen else self.model_copy(update={"falta": None})

    def conflict(self, seats: int) -> Refusal | None:
        if self.bets == "house" and self.flor:
            return conflicting(
                "flor needs traditional bets", "la flor solo se juega con cantos tradicionales"
            )
        if self.bets == "house" and self.falta:
            return conflicting(
                "falta needs traditional bets, since the house falta envido always pays 15",
                "la falta solo se elige con cantos tradicionales, pues la de la casa vale 15",
            )
        if self.bets == "house" and self.malas != MALAS:
            return conflicting(
                "malas needs traditional bets", "las malas solo cuentan con cantos tradicionales"
            )
        if self.signals and (seats == 2 or self.ranking == "house"):
            return conflicting(
                "signals needs 4 or 6 seats and the traditional ranking",
                "las señas piden 4 o 6 jugadores y el orden tradicional de las cartas",
            )
        if self.pica_pica and (seats != 6 or self.bets == "house" or self.flor):
            return conflicting(
                "pica-pica needs 6 seats, traditional bets and no flor",
                "el pica-pica pide 6 jugadores y cantos tradicionales, y se juega sin flor",
            )
        return None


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
