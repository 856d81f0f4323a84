"""One decision's events so far, and the tournament as they leave it."""

from dataclasses import dataclass, field

from domain.tournament.commands import Context
from domain.tournament.events import Event
from domain.tournament.evolve import evolve
from domain.tournament.state import Tournament


@dataclass
class Draft:
    state: Tournament
    context: Context
    events: list[Event] = field(default_factory=list)

    def emit(self, event: Event) -> None:
        self.events.append(event)
        self.state = evolve(self.state, event)
