"""La Escoba's options and presets."""

from collections.abc import Mapping
from typing import Annotated, ClassVar, Literal

from pydantic import Field, ValidationError, ValidatorFunctionWrapHandler, WrapValidator
from pydantic_core import PydanticCustomError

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


def _name_both_forms(typed: object, read: ValidatorFunctionWrapHandler) -> object:
    """A union reports only its first member, which would hide that `open` is allowed."""
    try:
        return read(typed)
    except ValidationError:
        wanted = {
            "en": "a whole number from 1 to 1000000, or open",
            "es": "un número entero de 1 a 1000000, u open",
        }
        raise PydanticCustomError("wanted", "{en}", wanted) from None


class EscobaOptions(Options):
    deck: Literal[36, 40, 48] = Field(description="36 is the cards 1 to 9; 48 is 1 to 12.")
    sides: Sides
    must_capture: Annotated[Literal["penalty", "hand", "card"], AsTyped] = Field(
        description="A missed capture costs points, is refused, or is refused for the card played."
    )
    penalty: int = Field(
        strict=True, ge=0, le=100, description="What a missed capture costs under `penalty`."
    )
    sweep: Annotated[Literal["any", "four_cards"], AsTyped] = Field(
        description="Which captures that empty the table are escobas."
    )
    opening_escoba: Flag = Field(description="Whether the dealer takes an opening 15, or two.")
    scoring: Annotated[Literal["sevens", "setenta", "fournier"], AsTyped] = Field(
        description="What scores at the round's end beside escobas, cards, oros and the 7 of oros."
    )
    target: Target | None = Field(description="The score that wins; null to play `rounds` rounds.")
    rounds: Annotated[Target | Literal["open"], AsTyped, WrapValidator(_name_both_forms)] = Field(
        description="With no target: how many rounds, or `open` to ask after each."
    )

    described: ClassVar[Mapping[str, Option]] = {
        "target": Option(TARGET.label, {None: Phrase("none", "no hay")}),
        "rounds": Option(
            Phrase("Rounds", "Manos"),
            {"open": Phrase("ask after each", "preguntar tras cada una")},
            matters_with={"target": None},
        ),
        "sides": SIDES,
        "deck": deck_of(36, 40, 48),
        "must_capture": Option(
            Phrase("Duty to capture", "Obligación de recoger"),
            {
                "penalty": Phrase("on pain of a penalty", "bajo penalización"),
                "hand": Phrase("if any card can", "si alguna carta puede"),
                "card": Phrase("if the card can", "si la carta puede"),
            },
        ),
        "penalty": Option(
            Phrase("Penalty", "Penalización"), matters_with={"must_capture": "penalty"}
        ),
        "sweep": Option(
            Phrase("An escoba needs", "La escoba exige"),
            {
                "any": Phrase("an empty table", "vaciar la mesa"),
                "four_cards": Phrase("four cards swept", "barrer cuatro cartas"),
            },
        ),
        "opening_escoba": Option(Phrase("Opening escoba", "Escoba de mano"), YES_OR_NO),
        "scoring": Option(
            SCORING,
            {
                "sevens": Phrase("sevens", "sietes"),
                "setenta": Phrase("setenta", "setenta"),
                "fournier": Phrase("Fournier", "Fournier"),
            },
        ),
        "direction": DIRECTION,
    }

    def count_sides(self, seats: int) -> int:
        return self.sides

    @property
    def open_ended(self) -> bool:
        return self.target is None and self.rounds == "open"


def preset(rules: Preset, seats: int) -> EscobaOptions:
    if rules == "house":
        return EscobaOptions(
            deck=40,
            sides=seats,
            must_capture="penalty",
            penalty=1,
            sweep="any",
            opening_escoba=False,
            scoring="sevens",
            target=None,
            rounds=1,
            direction="clockwise",
        )
    return EscobaOptions(
        deck=40,
        sides=traditional_sides(seats),
        must_capture="card",
        penalty=1,
        sweep="any",
        opening_escoba=True,
        scoring="setenta",
        target=15,
        rounds=1,
        direction="anticlockwise",
    )
