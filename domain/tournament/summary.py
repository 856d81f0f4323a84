"""What a club's list shows of a tournament. It is stored, so it holds no entry's name."""

from pydantic import Field

from domain.model import Model
from domain.times import Stamp, stamp
from domain.tournament.standings import champion
from domain.tournament.state import Status, Tournament
from domain.tournament.terms import Format


class TournamentSummary(Model):
    id: str
    name: str
    format: Format
    game: str
    status: Status
    entries: int = Field(description="How many have entered, or were drawn.")
    created_at: Stamp
    starts_at: Stamp | None = Field(description="When it starts by itself, if it still will.")
    winner: str | None = Field(description="An entry's id, once it is finished.")


def summary(state: Tournament, created_at: Stamp) -> TournamentSummary:
    return TournamentSummary(
        id=state.id,
        name=state.terms.name,
        format=state.terms.format,
        game=state.terms.table.game,
        status=state.status,
        entries=len(state.order) or sum(entry.is_in for entry in state.entries.values()),
        created_at=created_at,
        starts_at=stamp(state.starts_at) if state.starts_at and state.status == "open" else None,
        winner=champion(state) if state.status == "finished" else None,
    )
