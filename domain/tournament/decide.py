"""The rules of a tournament. A command that has been carried out already gives no events."""

from domain.language import Refusal
from domain.times import stamp
from domain.tournament import entries, events, progress, results, standings
from domain.tournament.commands import (
    Advance,
    Cancel,
    Command,
    Context,
    Enter,
    Forget,
    SetResult,
    Start,
)
from domain.tournament.draft import Draft
from domain.tournament.draw import Source, drawn_order
from domain.tournament.refusals import BadForTournament, NotInTournament, TournamentRefused
from domain.tournament.state import Tournament


def decide(state: Tournament, command: Command, context: Context) -> list[events.Event] | Refusal:
    """Only `Advance` moves the tournament on, so that nobody is named for what it does itself."""
    draft, refusal = Draft(state, context), None
    match command:
        case Advance():
            _advance(draft, command)
        case Enter():
            refusal = entries.enter(draft, command)
        case Start():
            refusal = _start(draft)
        case SetResult():
            refusal = _set_result(draft, command)
        case Cancel():
            refusal = _cancel(draft, command)
        case Forget(player):
            return [] if player in state.erased else [events.PlayerErased(player=player)]
        case _:
            refusal = entries.change(draft, command)
    return refusal or draft.events


def _advance(draft: Draft, news: Advance) -> None:
    state, now = draft.state, draft.context.now
    is_time = state.status == "open" and state.starts_at is not None and state.starts_at <= now
    if is_time and _start(draft):
        draft.emit(events.StartMissed())
    until = stamp(now + round(state.terms.check_in_seconds * 1000))
    for game in state.live_games():
        match, number = game.match, game.number
        if not game.table and (table := news.opened.get((match, number))):
            draft.emit(
                events.TableOpened(match=match, game=number, table=table, check_in_until=until)
            )
        if game.table in news.started and not game.has_started:
            draft.emit(events.GameStarted(match=match, game=number))
    for result in news.results:
        results.record(draft, result)
    progress.go_on(draft)


def _start(draft: Draft) -> Refusal | None:
    """An entry that is unconfirmed, or has a player who may no longer play, is left out."""
    state, secret = draft.state, draft.context.secret
    if state.status != "open":
        return entries.judge_status(state, "playing")
    entered = [entry for entry in state.entries.values() if entry.is_in]
    members = set(draft.context.members_among([p for entry in entered for p in entry.players]))
    ready = {e.id: e.entropy for e in entered if not e.unconfirmed and members >= {*e.players}}
    if len(ready) < state.terms.fewest_entries:
        return TournamentRefused.TOO_FEW_ENTRIES(least=state.terms.fewest_entries, count=len(ready))
    for entry in entered:
        if entry.id not in ready:
            draft.emit(events.EntryRemoved(entry=entry.id, status="left_out"))
    order = drawn_order(secret, state.id, ready)
    draft.emit(events.DrawMade(secret=secret.hex(), entries=tuple(ready), order=order))
    return None


def _cancel(draft: Draft, command: Cancel) -> Refusal | None:
    if draft.state.status in ("open", "playing"):
        draft.emit(events.TournamentCancelled(reason=command.reason))
    return entries.judge_status(draft.state, "cancelled")


def _set_result(draft: Draft, command: SetResult) -> Refusal | None:
    """Any later match that this gives other entries is played again."""
    state = draft.state
    if (match := state.find_match(command.match)) is None:
        return NotInTournament.NO_SUCH_MATCH(id=command.match)
    if refusal := entries.judge_status(state, "playing", "finished"):
        return refusal
    if not match.entries or None in match.entries:
        return TournamentRefused.MATCH_NOT_READY()
    if command.winner not in (None, *match.entries):
        return BadForTournament.WINNER_NOT_IN_MATCH()
    own = state.entry_of(draft.context.by)
    outcome = results.unplayed(state, match, command.winner, "organiser").model_copy(
        update={"reason": command.reason, "own_match": bool(own and own.id in match.entries)}
    )
    if outcome == match.outcome and not match.correction:
        return None
    draft.emit(outcome)
    if not match.group and command.winner != match.winner:
        _unpair_after(draft, match.id)
    elif match.group and state.seeds:
        _seed_again(draft)
    return None


def _seed_again(draft: Draft) -> None:
    before, seeds = draft.state.seeds, standings.qualifiers(draft.state)
    if changed := [seed for seed, entry in enumerate(seeds) if entry != before[seed]]:
        draft.emit(events.KnockoutSeeded(seeds=seeds))
    for seed in changed:
        _unpair_after(draft, seed)


def _unpair_after(draft: Draft, source: Source) -> None:
    while (following := draft.state.next_match(source)) and following.entries:
        draft.emit(events.MatchUnpaired(match=following.id))
        source = following.id
