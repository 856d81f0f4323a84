"""Dedo Cagado's options and presets."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from domain.language import Phrase
from domain.model import AsTyped
from domain.options import DECK, DIRECTION, Option, Options, Preset

LEFT_OUT = {"ace_of_bastos": ("1o", "1c", "1e"), "no_ace_of_oros": ("1o",)}


class DedoCagadoOptions(Options):
    deck: Annotated[Literal["ace_of_bastos", "no_ace_of_oros"], AsTyped] = Field(
        description="The 40 cards less every ace but that of bastos, or less the ace of oros."
    )
    discard: Annotated[Literal["manual", "automatic"], AsTyped] = Field(
        description="Whether seats lay down their own pairs, or the table does it for them."
    )

    described: ClassVar[Mapping[str, Option]] = {
        "deck": Option(
            DECK,
            {
                "ace_of_bastos": Phrase("one ace", "un solo as"),
                "no_ace_of_oros": Phrase("three aces", "tres ases"),
            },
        ),
        "discard": Option(
            Phrase("Discards", "Descartes"),
            {
                "manual": Phrase("by hand", "a mano"),
                "automatic": Phrase("automatic", "automáticos"),
            },
        ),
        "direction": DIRECTION,
    }


def preset(rules: Preset, seats: int) -> DedoCagadoOptions:
    if rules == "house":
        return DedoCagadoOptions(deck="ace_of_bastos", discard="manual", direction="anticlockwise")
    return DedoCagadoOptions(deck="no_ace_of_oros", discard="automatic", direction="clockwise")
