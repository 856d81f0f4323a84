"""What a line of a script says of the round, such as a count or who took the trick."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from domain.actions import Action
from domain.cards import Cards
from domain.events import Event
from domain.language import Refusal

MatchT = TypeVar("MatchT")


@dataclass(frozen=True)
class Said(Generic[MatchT]):
    match: MatchT
    # Whom the line speaks of, if it names anybody.
    seat: int | None
    # All that followed from that seat's last move, and from anybody's. Before any, the deal.
    events: Sequence[Event]
    last_events: Sequence[Event]
    # The fields of the template that the line fits.
    fields: Mapping[str, Any]
    # The seats that have said a `count` in earlier lines.
    counted: frozenset[int | None]
    # The match before `last_events`.
    before: MatchT


@dataclass(frozen=True)
class Claim:
    # Gives what is so instead, if the claim is false.
    check: Callable[[Said[Any]], Refusal | None] = lambda said: None
    # Where the line's `cards` lie. The referee learns unseen cards there from it.
    pile: Callable[[Said[Any]], Cards] | None = None
    # The part of `check` that turns on the deal alone, and so may be taken in before any move.
    of_the_deal: Callable[[Said[Any]], Refusal | None] | None = None
    # Fills in what a move leaves unsaid because this claim implies it.
    completes: Callable[[Any, Any], Action] | None = None
