"""What an erased player takes with it: all that was typed about its entries, which may name it."""

from collections.abc import Iterable, Iterator

from domain.frozen import replace
from domain.tournament import events
from domain.tournament.state import Match, Tournament


def without_names(state: Tournament, player: str) -> Tournament:
    own = _entries_of(state, {player})

    def blanked(match: Match) -> Match:
        if match.outcome and match.outcome.reason and not own.isdisjoint(match.entries):
            return replace(match, outcome=match.outcome.model_copy(update={"reason": None}))
        return match

    entries = {id: replace(state.entries[id], name=None, reason=None) for id in own}
    return replace(
        state,
        erased=state.erased | {player},
        entries={**state.entries, **entries},
        rounds=tuple(tuple(map(blanked, round)) for round in state.rounds),
        reason=None if own else state.reason,
    )


def blanked_history(state: Tournament, history: Iterable[events.Event]) -> Iterator[events.Event]:
    """Yield each event as it is to be stored, up to the last erasure, which `state` has reached."""
    own = _entries_of(state, state.erased)
    # A knockout's match may have had other entries when a reason was given.
    paired: dict[str, tuple[str | None, ...]] = {}
    for event in history:
        match event:
            case events.MatchPaired():
                paired[event.match] = event.entries
            case events.EntryMade() if event.entry in own:
                event = event.model_copy(update={"name": None})
            case events.EntryRemoved() | events.PlayerReplaced() if event.entry in own:
                event = event.model_copy(update={"reason": None})
            case events.MatchDecided() if event.reason:
                if own.intersection(paired.get(event.match) or state.match(event.match).entries):
                    event = event.model_copy(update={"reason": None})
            case events.TournamentCancelled():
                event = event.model_copy(update={"reason": None})
        yield event


def _entries_of(state: Tournament, players: Iterable[str]) -> set[str]:
    wanted = set(players)
    return {id for id, entry in state.entries.items() if not wanted.isdisjoint(entry.everyone)}
