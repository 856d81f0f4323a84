"""What one caller is told of a table before it starts."""

from typing import Literal

from pydantic import Field

from domain.model import Model

# What may be done to a table before it starts.
Power = Literal["seat_bot", "cancel", "reserve", "remove"]


class Lobby(Model):
    invitation: str | None = Field(
        description="A private table's, if you may pass it on. It is given after the start too."
    )
    may: tuple[Power, ...] = Field(description="What you may do to the table, until the start.")
    kept_seat: int | None = Field(description="The free seat that is kept for you.")
    kept_for: tuple[str | None, ...] = Field(
        description="By seat, the name of whoever it is kept for, if that is known."
    )
    fixed_seats: bool = Field(description="The server chose who sits where, and nobody hosts.")
    removed: bool = Field(description="A host has removed you, so you may not sit here again.")
