"""All that a tournament does by itself: walkovers, the next round, the next games and the end."""

from collections.abc import Sequence

from domain.tournament import events, standings
from domain.tournament.draft import Draft
from domain.tournament.results import unplayed
from domain.tournament.state import Match, Tournament


def go_on(draft: Draft) -> None:
    if draft.state.status != "playing":
        return
    held: list[str] = []
    _forfeit_group_matches(draft)
    are_groups_over = not any(draft.state.rivals_left.values())
    if are_groups_over and draft.state.terms.format == "groups" and not draft.state.seeds:
        held += _seed(draft)
    for match in draft.state.knockout() if draft.state.seeds else ():
        held += _pair(draft, match)
        _forfeit(draft, draft.state.match(match.id))
    final = draft.state.rounds[-1][0]
    if not final.group:
        held += _disputed(draft, [final] if final.outcome else [])
    if tuple(held) != draft.state.held:
        draft.emit(events.HoldsChanged(matches=tuple(held)))
    if are_groups_over and final.outcome and not held:
        draft.emit(events.TournamentFinished(winner=standings.champion(draft.state)))
    else:
        _call_games(draft)


def _forfeit_group_matches(draft: Draft) -> None:
    state = draft.state
    gone = (entry for entry in state.rivals_left if not state.entries[entry].is_in)
    for id in sorted({state.fixtures[e, rival] for e in gone for rival in state.rivals_left[e]}):
        _forfeit(draft, state.match(id))


def _forfeit(draft: Draft, match: Match) -> None:
    """Decide a match that lacks one of its entries, or both."""
    present = [each for each in match.entries if each and draft.state.entries[each].is_in]
    if not match.outcome and len(present) < len(match.entries):
        decision: events.Decision = "bye" if None in match.entries else "walkover"
        draft.emit(unplayed(draft.state, match, next(iter(present), None), decision))


def _seed(draft: Draft) -> list[str]:
    """Begin the knockout, or return the matches that hold it."""
    state = draft.state
    # There may be thousands, so the rest are looked at again only when these are settled.
    held = _disputed(draft, [*map(state.match, state.held)])
    held = held or _disputed(draft, [match for match in state.matches() if match.group])
    if not held:
        draft.emit(events.KnockoutSeeded(seeds=standings.qualifiers(state)))
    return held


def _pair(draft: Draft, match: Match) -> list[str]:
    """Go on to a match if those before it are decided. Return any that hold it."""
    if match.entries:
        return []
    earlier = [draft.state.match(each) for each in match.sources if isinstance(each, str)]
    if not all(each.outcome for each in earlier):
        return []
    if not (held := _disputed(draft, earlier)):
        one, other = map(draft.state.entry_from, match.sources)
        draft.emit(events.MatchPaired(match=match.id, entries=(one, other)))
    return held


def _disputed(draft: Draft, matches: Sequence[Match]) -> list[str]:
    """No ruling changes a result that an organiser has set, so setting one ends a hold."""
    judged = (m for m in matches if not (m.outcome and m.outcome.decision == "organiser"))
    games = [game for m in judged for game in m.games if game.result and not game.is_given_up]
    tables = draft.context.disputed_among(games) if games else ()
    return list(dict.fromkeys(game.match for game in games if game.table in tables))


def _call_games(draft: Draft) -> None:
    for match in _playable(draft.state):
        state, (one, other) = draft.state, map(str, match.entries)
        if one in state.playing or other in state.playing:
            continue
        turns = sum(not game.is_given_up for game in match.games)
        sides = (other, one) if turns % 2 else (one, other)
        # Sides alternate round a table, which puts partners opposite.
        by_side = zip(*(state.entries[entry].players for entry in sides), strict=True)
        players = tuple(player for each in by_side for player in each)
        number = len(match.games) + 1
        draft.emit(events.GameCalled(match=match.id, game=number, sides=sides, players=players))


def _playable(state: Tournament) -> list[Match]:
    """List undecided matches of free entries: those that have begun first, and then by round."""
    free = state.rivals_left.keys() - state.playing.keys()
    pairs = ((entry, rival) for entry in free for rival in state.rivals_left[entry] & free)
    matches = [state.match(state.fixtures[pair]) for pair in pairs if pair[0] < pair[1]]
    matches += [match for match in state.knockout() if match.entries and not match.outcome]
    return sorted(matches, key=lambda match: (not match.games, match.round, match.number))
