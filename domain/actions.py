"""What a seat can ask to do, and the short form in which people write it: `play 6b take 4o 5c`."""

import re
from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal, get_origin

from pydantic import AfterValidator, ConfigDict, Field
from pydantic.fields import FieldInfo

from domain.cards import STANDARD_ORDER, TypedCard, in_order
from domain.model import Model

# The order in which a set of cards is written means nothing, so one order is kept.
CardSet = Annotated[tuple[TypedCard, ...], Field(max_length=48), AfterValidator(in_order)]


def _require_type(schema: dict[str, Any]) -> None:
    schema["required"] = sorted({"type", *schema.get("required", ())})


class Action(Model):
    """In the short form, required fields follow the verb in order; an optional one is named."""

    model_config = ConfigDict(json_schema_extra=_require_type)

    # Whether a seat may do this out of turn as well.
    any_time: ClassVar[bool] = False

    type: str

    @classmethod
    def verb(cls) -> str:
        return str(cls.model_fields["type"].default)

    @classmethod
    def _arguments(cls) -> dict[str, FieldInfo]:
        return {f.alias or name: f for name, f in cls.model_fields.items() if name != "type"}

    @classmethod
    def form(cls) -> str:
        """How the short form is written, such as `play CARD [take CARDS]`."""
        parts = (
            name.upper() if field.is_required() else f"[{name} CARDS]"
            for name, field in cls._arguments().items()
        )
        return " ".join([cls.verb(), *parts])

    @classmethod
    def fields_from(cls, words: list[str]) -> Mapping[str, object] | None:
        """The fields that the words after the verb spell, or None if they do not fit the form."""
        fields: dict[str, object] = {"type": cls.verb()}
        for name, field in cls._arguments().items():
            if not field.is_required():
                if len(words) > 1 and words[0] == name:
                    fields[name], words = words[1:], []
            elif not words:
                return None
            elif get_origin(field.annotation) is tuple:
                fields[name], words = words, []
            elif get_origin(field.annotation) is Literal:
                fields[name], words = " ".join(words), []
            else:
                is_number = field.annotation is int and re.fullmatch(r"-?[0-9]{1,9}", words[0])
                fields[name], words = int(words[0]) if is_number else words[0], words[1:]
        return None if words else fields

    def short(self) -> str:
        words, values = [self.type], self.model_dump()
        for name, field in self._arguments().items():
            if name in values:
                words += [] if field.is_required() else [name]
                words += values[name] if isinstance(values[name], tuple) else [str(values[name])]
        return " ".join(words)


class Play(Action):
    """Play a card from the hand."""

    type: Literal["play"] = "play"
    card: TypedCard


# These are built once, since every view lists the legal moves.
PLAYS = {card: Play(card=card) for card in STANDARD_ORDER}


def words_of(text: str) -> list[str]:
    return text.lower().replace(",", " ").split()
