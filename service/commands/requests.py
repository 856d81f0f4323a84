"""The bodies of requests to create a table, join one, and arrange its seats."""

import re
from typing import Annotated

from nacl.bindings import crypto_core_ed25519_is_valid_point as is_valid_point
from pydantic import AfterValidator, Field, JsonValue
from pydantic_core import PydanticCustomError

from domain.model import AsTyped, Flag, Model, Whole
from domain.options import Preset
from service.choices import GameName, Level
from service.names import tidy_name


def _tidy_key(typed: str) -> str:
    key = typed.strip().lower()
    if not re.fullmatch("[0-9a-f]{64}", key) or not is_valid_point(bytes.fromhex(key)):
        wanted = {
            "en": "an Ed25519 public key, as 64 hexadecimal digits",
            "es": "una clave pública Ed25519, en 64 cifras hexadecimales",
        }
        raise PydanticCustomError("wanted", "not a key", wanted)
    return key


Name = Annotated[str, Field(min_length=1, examples=["Ana"]), AfterValidator(tidy_name)]
SeatKey = Annotated[
    str,
    Field(description="An Ed25519 public key, as 64 hexadecimal digits."),
    AfterValidator(_tidy_key),
]
Seconds = Annotated[float, Field(strict=True, allow_inf_nan=False)]


class NewTable(Model):
    game: GameName = Field(examples=["truco"])
    seats: Whole = Field(examples=[2])
    rules: Annotated[Preset, AsTyped] = "house"
    options: dict[str, JsonValue] = Field(
        default={},
        description="Any of this game's options, laid over the preset.",
        examples=[{"target": 9}],
    )
    bots: dict[str, Annotated[Level, AsTyped]] = Field(
        default={}, description="From seat to level.", examples=[{"1": "basic"}]
    )
    turn_seconds: Annotated[Seconds, Field(ge=0.1, le=86_400)] | None = Field(
        default=None, description="How long a person has for a turn. Null for no clock."
    )
    bot_delay: Annotated[Seconds, Field(ge=0, le=600)] | None = Field(
        default=None,
        description="Seconds that a bot waits before its turn: 0, or 2 in Dedo Cagado with people.",
    )
    listed: Flag = True
    reference: Annotated[str, Field(max_length=200)] | None = Field(
        default=None, description="Your own name for the table. It is as public as the table."
    )
    reserved: dict[str, str] = Field(
        default={}, description="From seat to the one player who may take it."
    )
    private: Flag = Field(
        default=False, description="Unlisted, and hidden from all but its own people."
    )
    rated: Flag = Field(default=False, description="For players alone. It changes their ratings.")
    club: str | None = Field(
        default=None,
        description="A club of yours. Only its members may sit, and all of them may watch. The"
        " table is unlisted unless the club is public.",
    )


class NewSeat(Model):
    name: Name | None = Field(
        default=None, examples=["Ana"], description="A guest's. A player has one."
    )
    seat: Whole | None = Field(default=None, description="The first free seat if left out.")
    entropy: Annotated[str, Field(max_length=1024)] | None = Field(
        default=None, description="Any text of your own. It goes into every deal."
    )
    commitment: str | None = Field(
        default=None,
        description="The commitment that you saw before choosing your entropy.",
    )
    invitation: str | None = Field(
        default=None, description="For a player at a private table, whose own token is the bearer."
    )
    host_token: str | None = Field(
        default=None,
        description="If you are the host. Your seat's token then has the host's powers, and the"
        " others may seat a bot or cancel once you have gone.",
    )
    key: SeatKey | None = Field(
        default=None,
        description="An Ed25519 public key, in hexadecimal, to sign your commands with.",
    )


class SeatMove(Model):
    entropy: Annotated[str, Field(max_length=1024)] | None = Field(
        default=None, description="In place of that of your join, which is otherwise kept."
    )


class Removal(Model):
    new_invitation: bool = Field(
        default=False,
        description="For a host who removes somebody: end the invitation too, which they hold."
        " `lobby` gives the new one.",
    )


class NewKey(Model):
    key: SeatKey = Field(
        examples=["d75a980182b10ab7d54bfed3c964073a0ee172f3daa62325af021a68f707511a"]
    )


class SeatChange(Model):
    """Send either `bot` or `reserved`, and not both."""

    bot: Annotated[Level, AsTyped] | None = Field(default=None, examples=["basic"])
    reserved: str | None = Field(default=None, description="A player's id, or null to release it.")
