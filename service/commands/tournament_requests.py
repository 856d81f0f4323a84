"""The bodies of requests to create, enter and run a tournament."""

from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints
from pydantic_core import PydanticCustomError

from domain.model import AsTyped, Model, Whole
from domain.times import Stamp, moment, stamp
from domain.tournament.terms import MOST_ENTRIES, USUAL_ADVANCE, Format
from service.commands.requests import Name, NewTable, Seconds
from service.names import require_visible

WEEK_SECONDS = 7 * 86_400


def _tidy_time(typed: str) -> str:
    try:
        return stamp(moment(typed))
    except (ValueError, OverflowError):
        wanted = {
            "en": "a time such as 2027-01-15T20:00:00Z",
            "es": "una fecha y hora como 2027-01-15T20:00:00Z",
        }
        raise PydanticCustomError("wanted", "not a time", wanted) from None


Reason = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=500),
    AfterValidator(require_visible),
    Field(description="Whoever may read the tournament reads it.", examples=["Agreed by both"]),
]


class NewTournament(Model):
    club: str
    name: Name = Field(examples=["Spring Cup"])
    format: Annotated[Format, AsTyped] = Field(
        description="`groups` ends in a knockout.", examples=["knockout"]
    )
    table: NewTable = Field(
        description="Two sides, with no bots or reserved seats. With no clock, it gets 60 seconds"
        " a turn. Unless the club is public, it is private.",
        examples=[{"game": "truco", "seats": 4}],
    )
    best_of: Whole = Field(default=1, ge=1, le=99, description="An odd number of games.")
    check_in_seconds: Seconds = Field(
        default=600, ge=0.1, le=WEEK_SECONDS, description="How long each table waits for everyone."
    )
    groups: Annotated[Whole, Field(ge=1, le=MOST_ENTRIES // 2)] | None = Field(
        default=None, description="How many. If left out, there is one for every four entries."
    )
    advance: Whole = Field(
        default=USUAL_ADVANCE, ge=1, le=MOST_ENTRIES, description="How many of each group go on."
    )
    starts_at: Annotated[Stamp, AfterValidator(_tidy_time)] | None = Field(
        default=None, description="It starts by itself then, if it has enough entries."
    )


class NewEntry(Model):
    name: Name = Field(examples=["Los Primos"])
    players: tuple[str, ...] = Field(description="The ids of as many members as a side has seats.")
    entropy: Annotated[str, Field(pattern="^[0-9a-f]{0,64}$")] = Field(
        default="", description="Up to 64 hexadecimal digits of your own. They go into the draw."
    )


class Explanation(Model):
    reason: Reason


class Withdrawal(Model):
    reason: Reason | None = None


class Replacement(Explanation):
    player: str = Field(description="The one who leaves the entry.")
    substitute: str = Field(description="A member who is in no other entry.")


class MatchResult(Explanation):
    winner: str | None = Field(description="An entry's id, or null if both lose.")
