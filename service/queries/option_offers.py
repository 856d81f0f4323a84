"""What a form needs to offer a game's options, and only those that can be had together."""

from typing import Any, get_args

from pydantic import Field, JsonValue

from domain.game import AnyGame
from domain.language import Phrase
from domain.model import Model
from domain.options import LENGTHS, Option, Preset, Value


class Label(Model):
    en: str
    es: str


class ValueOffer(Model):
    value: Value
    label: Label
    seats: tuple[int, ...] = Field(description="The seat counts at which it can be had.")


class NumberRange(Model):
    least: int
    most: int


class OptionOffer(Model):
    name: str
    label: Label
    values: tuple[ValueOffer, ...]
    numbers: NumberRange | None = Field(description="The whole numbers that it takes as well.")
    needs: dict[str, tuple[Value, ...]] = Field(
        description="Offer it only if each of these earlier options, or `seats`, has one of the"
        " values. Otherwise it is refused, or changes nothing."
    )


class Setup(Model):
    """A preset at one size of table."""

    rules: Preset
    seats: int
    sides: int
    options: dict[str, JsonValue]


def setups_of(game: AnyGame) -> tuple[Setup, ...]:
    def setup(rules: Preset, seats: int) -> Setup:
        preset = game.preset(rules, seats)
        sides = preset.count_sides(seats)
        return Setup(rules=rules, seats=seats, sides=sides, options=preset.model_dump())

    return tuple(setup(rules, seats) for rules in get_args(Preset) for seats in game.seat_counts)


def offers_of(game: AnyGame, max_target: int) -> tuple[OptionOffer, ...]:
    schemas = game.options.model_json_schema()["properties"]
    return tuple(
        OptionOffer(
            name=name,
            label=_label(option.label),
            values=tuple(
                ValueOffer(value=value, label=_label(words), seats=_seats_with(game, name, value))
                for value, words in option.values.items()
            ),
            numbers=_numbers(option, schemas[name], max_target if name in LENGTHS else None),
            needs={each.name: each.values for each in option.needs}
            | {other: (value,) for other, value in option.matters_with.items()},
        )
        for name, option in game.options.described.items()
    )


def _label(words: Phrase) -> Label:
    return Label(en=words.en, es=words.es)


def _seats_with(game: AnyGame, name: str, value: Value) -> tuple[int, ...]:
    return tuple(
        seats
        for seats in game.seat_counts
        if game.preset("house", seats).model_copy(update={name: value}).shares_evenly(seats)
    )


def _numbers(option: Option, schema: dict[str, Any], limit: int | None) -> NumberRange | None:
    """An option that lists its numbers among its values takes no others."""
    bounds = next((kind for kind in schema.get("anyOf", [schema]) if "minimum" in kind), None)
    if bounds is None or bounds["minimum"] in option.values:
        return None
    most = bounds["maximum"]
    return NumberRange(least=bounds["minimum"], most=min(most, limit or most))
