"""Folding a tournament's events."""

from collections.abc import Mapping
from itertools import zip_longest

from domain.frozen import replace
from domain.match import put
from domain.times import moment
from domain.tournament import events
from domain.tournament.draw import all_play_all, bracket, match_id
from domain.tournament.state import Entry, Game, Match, Tally, Tournament


def evolve(before: Tournament | None, event: events.Event) -> Tournament:
    if isinstance(event, events.TournamentCreated):
        starts_at = moment(event.terms.starts_at) if event.terms.starts_at else None
        return Tournament(event.tournament, event.terms, event.commitment, starts_at)
    if before is None:
        raise ValueError(f"A tournament cannot begin with {event.type}")
    if isinstance(event, events.GameEvent):
        return _after_game_event(before, event)
    if isinstance(event, events.MatchEvent):
        return _after_match_event(before, event)
    if isinstance(event, events.EntryEvent):
        return _after_entry_event(before, event)
    return _after_own_event(before, event)


def _after_own_event(state: Tournament, event: events.Event) -> Tournament:
    match event:
        case events.PlayerErased():
            own = {id for id, entry in state.entries.items() if event.player in entry.everyone}
            erased = state.erased | {event.player}
            return replace(state, erased=erased, nameless=state.nameless | own)
        case events.StartMissed():
            return replace(state, starts_at=None)
        case events.DrawMade():
            return _drawn(state, event.order)
        case events.KnockoutSeeded():
            return replace(state, seeds=event.seeds)
        case events.HoldsChanged():
            return replace(state, held=event.matches)
        case events.TournamentCancelled():
            for game in state.live_games():
                state = _with_game(state, replace(game, is_given_up=True))
            return replace(state, status="cancelled", reason=event.reason, held=())
        case events.TournamentFinished():
            return replace(state, status="finished")
    raise ValueError(f"{event.type} is unknown")


def _after_entry_event(state: Tournament, event: events.EntryEvent) -> Tournament:
    if isinstance(event, events.EntryMade):
        fields = event.entry, event.name, event.players, event.unconfirmed, event.entropy
        entry = Entry(*fields, status="pending")
    else:
        entry = state.entries[event.entry]
    match event:
        case events.EntryConfirmed():
            waiting = tuple(each for each in entry.unconfirmed if each not in event.players)
            entry = replace(entry, unconfirmed=waiting)
        case events.EntryRemoved():
            entry = replace(entry, status=event.status, reason=event.reason)
        case events.PlayerReplaced():
            entry = replace(
                entry,
                players=put(entry.players, entry.players.index(event.player), event.substitute),
                unconfirmed=tuple(each for each in entry.unconfirmed if each != event.player),
                replaced=(*entry.replaced, event.player),
                veterans=(*entry.veterans, event.player) if state.order else (),
            )
            if game := state.playing.get(entry.id):
                state = _with_game(state, replace(game, is_given_up=True))
    if entry.status == "pending" and not entry.unconfirmed:
        entry = replace(entry, status="confirmed")
    return replace(state, entries={**state.entries, entry.id: entry})


def _drawn(state: Tournament, order: tuple[str, ...]) -> Tournament:
    terms, count = state.terms, state.terms.count_groups(len(order))
    groups = tuple(order[group::count] for group in range(count))
    rounds: list[tuple[Match, ...]] = []
    for at, by_group in enumerate(zip_longest(*map(all_play_all, groups), fillvalue=()), start=1):
        pairs = [(group, pair) for group, each in enumerate(by_group, start=1) for pair in each]
        numbered = enumerate(pairs, start=1)
        rounds.append(tuple(Match(match_id(at, n), at, n, g, (), p) for n, (g, p) in numbered))
    fixtures = {}
    for match in (match for round in rounds for match in round):
        one, other = map(str, match.entries)
        fixtures[one, other] = fixtures[other, one] = match.id
    group_rounds = len(rounds)
    seeds = {"knockout": len(order), "groups": count * terms.advance}.get(terms.format, 0)
    for at, sources in enumerate(bracket(seeds, count, group_rounds + 1), start=group_rounds + 1):
        fed = enumerate(sources, start=1)
        rounds.append(tuple(Match(match_id(at, n), at, n, sources=each) for n, each in fed))
    tallies = dict.fromkeys(order, Tally())
    return replace(
        state,
        status="playing",
        order=order,
        groups=groups,
        rounds=tuple(rounds),
        group_rounds=group_rounds,
        fixtures=fixtures,
        rivals_left={entry: frozenset(group) - {entry} for group in groups for entry in group},
        seeds=() if groups else order,
        tallies=tallies,
        group_tallies=tallies,
    )


def _after_game_event(state: Tournament, event: events.GameEvent) -> Tournament:
    if isinstance(event, events.GameCalled):
        return _with_game(state, Game(event.match, event.game, event.sides, event.players))
    game = state.match(event.match).games[event.game - 1]
    match event:
        case events.TableOpened():
            game = replace(game, table=event.table, check_in_until=moment(event.check_in_until))
        case events.GameStarted():
            game = replace(game, has_started=True)
        case events.GameRecorded():
            if game.result is None:
                playing = dict(state.playing)
                del playing[game.sides[0]], playing[game.sides[1]]
                state = replace(state, playing=playing)
            game = replace(game, result=event)
    return _with_game(state, game)


def _after_match_event(state: Tournament, event: events.MatchEvent) -> Tournament:
    match = state.match(event.match)
    if isinstance(event, events.MatchPaired):
        return _with_match(state, replace(match, entries=event.entries))
    if isinstance(event, events.CorrectionNoted):
        return _with_match(state, replace(match, correction=event))
    is_unpaired = isinstance(event, events.MatchUnpaired)
    for game in match.games:
        if is_unpaired or game.result is None:
            state = _with_game(state, replace(game, is_given_up=True))
    outcome = event if isinstance(event, events.MatchDecided) else None
    changed = replace(state.match(match.id), outcome=outcome, correction=None)
    if is_unpaired:
        changed = replace(changed, entries=())
    state = _counted(_counted(_with_match(state, changed), match, -1), changed, 1)
    # Whether it is still finished, and who has won it, is decided afresh.
    return replace(state, status="playing") if state.status == "finished" else state


def _counted(state: Tournament, match: Match, sign: int) -> Tournament:
    """Add a match's outcome to the sums, or with a `sign` of -1 take it out."""
    if match.outcome is None or match.outcome.decision == "bye":
        return state
    one, other = map(str, match.entries)
    state = replace(state, tallies=_tallied(state.tallies, one, other, match.outcome, sign))
    if not match.group:
        return state
    left = dict(state.rivals_left)
    left[one], left[other] = left[one] ^ {other}, left[other] ^ {one}
    tallies = _tallied(state.group_tallies, one, other, match.outcome, sign)
    return replace(state, rivals_left=left, group_tallies=tallies)


def _tallied(
    tallies: Mapping[str, Tally], one: str, other: str, outcome: events.MatchDecided, sign: int
) -> Mapping[str, Tally]:
    changed = dict(tallies)
    for side, (entry, rival) in enumerate([(one, other), (other, one)]):
        tally = tallies[entry]
        beaten = tally.beaten
        if outcome.winner == entry and sign > 0:
            beaten = (*beaten, rival)
        elif outcome.winner == entry:
            beaten = beaten[: beaten.index(rival)] + beaten[beaten.index(rival) + 1 :]
        changed[entry] = Tally(
            beaten,
            tally.played + sign,
            tally.points_for + sign * outcome.points[side],
            tally.points_against + sign * outcome.points[1 - side],
        )
    return changed


def _with_game(state: Tournament, game: Game) -> Tournament:
    match = state.match(game.match)
    if game.result is None:
        state = replace(state, playing={**state.playing, game.sides[0]: game, game.sides[1]: game})
    return _with_match(state, replace(match, games=put(match.games, game.number - 1, game)))


def _with_match(state: Tournament, match: Match) -> Tournament:
    round = put(state.rounds[match.round - 1], match.number - 1, match)
    return replace(state, rounds=put(state.rounds, match.round - 1, round))
