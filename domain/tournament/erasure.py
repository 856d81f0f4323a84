"""What an erased player takes with it: all that was typed about its entries, which may name it."""

from typing import TypeVar

from domain.tournament import events
from domain.tournament.state import Tournament

EventT = TypeVar("EventT", bound=events.Event)


def redacted(state: Tournament, event: EventT) -> EventT:
    if not state.nameless.intersection(_concerned(state, event)):
        return event
    typed = "name" if isinstance(event, events.EntryMade) else "reason"
    return event.model_copy(update={typed: None})  # type: ignore[return-value]


def _concerned(state: Tournament, event: events.Event) -> tuple[str | None, ...]:
    match event:
        case events.EntryMade() | events.EntryRemoved() | events.PlayerReplaced():
            return (event.entry,)
        case events.MatchDecided():
            # A match of the knockout may have had other entries at the time.
            match = state.match(event.match)
            return (event.winner, *match.entries, *(e for game in match.games for e in game.sides))
        case events.TournamentCancelled():
            return tuple(state.entries)
    return ()
