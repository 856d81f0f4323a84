"""Clubs' streams, filed under their members."""

from collections.abc import Callable, Collection, Sequence
from typing import Annotated

from pydantic import Field, TypeAdapter

from domain.club.events import Event, Role
from domain.club.state import Club, evolve
from domain.model import Model
from service.store.database_streams import CLUB, DatabaseStreams
from service.store.log import JsonEntry

EVENT: TypeAdapter[Event] = TypeAdapter(Annotated[Event, Field(discriminator="type")])


class Clubs(DatabaseStreams[Club | None]):
    """`load` gives None for a club that does not exist."""

    kind = CLUB

    def empty(self, id: str) -> None:
        return None

    def fold(self, before: Club | None, entry: JsonEntry) -> Club:
        return evolve(before, EVENT.validate_json(entry.json))

    def facets(self, state: Club | None) -> Collection[str]:
        return state.members if state else ()

    def role_of(self, club_id: str, player: str | None) -> Role | None:
        club = self.load(club_id) if player else None
        return club.role_of(player) if club else None

    def of_member(self, player: str) -> Sequence[str]:
        return self.filed_under(player)

    def add(self, id: str, decide: Callable[[Club | None], Model | None]) -> Club:
        """`decide` must found a club that is not there."""
        club = super().add(id, decide)
        assert club
        return club
