"""The rules of entering, leaving and changing an entry."""

from collections.abc import Collection

from domain.language import Refusal
from domain.tournament import events
from domain.tournament.commands import Confirm, Enter, Remove, Replace
from domain.tournament.draft import Draft
from domain.tournament.refusals import (
    BadForTournament,
    NotEntrant,
    NotInTournament,
    TournamentRefused,
)
from domain.tournament.state import Entry, Tournament
from domain.tournament.terms import MOST_ENTRIES

# Every process that serves a tournament holds them all, with those that have been withdrawn.
MOST_ENTRIES_EVER = 8 * MOST_ENTRIES


def judge_status(state: Tournament, *allowed: str) -> Refusal | None:
    if state.status in allowed:
        return None
    if state.status == "playing":
        return TournamentRefused.ENTRIES_CLOSED()
    if state.status == "cancelled":
        return TournamentRefused.TOURNAMENT_CANCELLED()
    return TournamentRefused.TOURNAMENT_OVER()


def enter(draft: Draft, command: Enter) -> Refusal | None:
    state, context, players = draft.state, draft.context, command.players
    if not context.is_organiser and context.by not in players:
        return NotEntrant.NOT_YOUR_ENTRY()
    if not len(set(players)) == len(players) == state.terms.entry_size:
        return BadForTournament.WRONG_ENTRY_SIZE(size=state.terms.entry_size)
    if refusal := judge_status(state, "open") or _judge_newcomers(draft, players):
        return refusal
    count = sum(entry.is_in for entry in state.entries.values())
    if count >= MOST_ENTRIES or len(state.entries) >= MOST_ENTRIES_EVER:
        return TournamentRefused.TOURNAMENT_FULL()
    others = () if context.is_organiser else tuple(p for p in players if p != context.by)
    id = str(len(state.entries) + 1)
    draft.emit(events.EntryMade(entry=id, unconfirmed=others, **vars(command)))
    return None


def change(draft: Draft, command: Confirm | Remove | Replace) -> Refusal | None:
    if (entry := draft.state.entries.get(command.entry)) is None:
        return NotInTournament.NO_SUCH_ENTRY(id=command.entry)
    if not draft.context.is_organiser and draft.context.by not in entry.players:
        return NotEntrant.NOT_YOUR_ENTRY()
    if isinstance(command, Remove) and entry.status == command.status:
        return None
    if refusal := judge_status(draft.state, "open", "playing"):
        return refusal
    if not entry.is_in:
        return TournamentRefused.ENTRY_IS_OUT()
    match command:
        case Confirm():
            return _confirm(draft, entry)
        case Replace():
            return _replace(draft, entry, command)
        case Remove(status="declined") if draft.state.status != "open":
            return TournamentRefused.ENTRIES_CLOSED()
    draft.emit(events.EntryRemoved(**vars(command)))
    return None


def _confirm(draft: Draft, entry: Entry) -> Refusal | None:
    """An organiser, who could have made the entry, confirms it for all."""
    context = draft.context
    players = tuple(p for p in entry.unconfirmed if context.is_organiser or p == context.by)
    if refusal := _judge_newcomers(draft, players):
        return refusal
    if players:
        draft.emit(events.EntryConfirmed(entry=entry.id, players=players))
    return None


def _replace(draft: Draft, entry: Entry, command: Replace) -> Refusal | None:
    if command.player not in entry.players:
        is_done = command.player in entry.replaced and command.substitute in entry.players
        return None if is_done else BadForTournament.PLAYER_NOT_IN_ENTRY()
    if command.substitute in entry.players:
        return TournamentRefused.ALREADY_ENTERED()
    if refusal := _judge_newcomers(draft, [command.substitute], entry):
        return refusal
    if (game := draft.state.playing.get(entry.id)) and game.has_started and not game.is_given_up:
        return TournamentRefused.GAME_UNDER_WAY()
    draft.emit(events.PlayerReplaced(**vars(command)))
    return None


def _judge_newcomers(
    draft: Draft, players: Collection[str], into: Entry | None = None
) -> Refusal | None:
    """One who has been replaced may come back, but only to the same entry."""
    members = draft.context.members_among(players)
    for player in players:
        if player not in members or player in draft.state.erased:
            return BadForTournament.ENTRANT_NOT_A_MEMBER(id=player)
        if draft.state.entry_of(player) not in (None, into):
            return TournamentRefused.ALREADY_ENTERED()
    return None
