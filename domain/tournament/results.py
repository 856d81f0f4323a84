"""From a table's result to a game's, and from games to a match."""

from collections import Counter

from domain.tournament import events
from domain.tournament.commands import TableResult
from domain.tournament.draft import Draft
from domain.tournament.state import Game, Match, Tournament


def record(draft: Draft, result: TableResult) -> None:
    """A result that is no newer than the one recorded does nothing, so none counts twice."""
    match = draft.state.find_match(result.match)
    game = (
        next((game for game in match.games if game.table == result.table), None) if match else None
    )
    if game is None or (game.result and game.result.revision >= result.revision):
        return
    ending, side = _read(game, result)
    draft.emit(
        events.GameRecorded(
            match=game.match,
            game=game.number,
            revision=result.revision,
            ending=ending,
            winner=None if side is None else game.sides[side],
            scores=result.scores,
        )
    )
    if not game.is_given_up and draft.state.status != "cancelled":
        _judge_again(draft, draft.state.match(game.match), result.table)


def unplayed(
    state: Tournament, match: Match, winner: str | None, decision: events.Decision
) -> events.MatchDecided:
    """Such a win counts as the target to nothing, in each game that it would have taken."""
    won = 0 if decision == "bye" else (state.terms.target or 0) * state.terms.games_to_win
    one, other = (won if winner and entry == winner else 0 for entry in match.entries)
    return events.MatchDecided(
        match=match.id, winner=winner, decision=decision, points=(one, other)
    )


def deciding_games(state: Tournament, match: Match) -> list[Game]:
    """List the games that count. A correction can leave some over, after the one that decides."""
    games: list[Game] = []
    wins: Counter[str | None] = Counter()
    for game in match.games:
        result = game.result
        if game.is_given_up or not result or not (result.winner or result.ending == "no_show"):
            continue
        games.append(game)
        wins[result.winner] += 1
        if result.ending == "no_show" or wins[result.winner] == state.terms.games_to_win:
            break
    return games


def _read(game: Game, result: TableResult) -> tuple[events.GameEnding, int | None]:
    if result.absent:
        # A table that was closed while there was still time to sit down is nobody's fault.
        if result.ending == "cancelled" or result.ended_at < game.check_in_until:
            return "abandoned", None
        return "no_show", next(iter({0, 1} - result.absent), None)
    winner = result.winners[0] if len(result.winners) == 1 else None
    if result.ending == "played_out" and winner is None:
        return "drawn", None
    return "abandoned" if result.ending == "cancelled" else result.ending, winner


def _by_games(state: Tournament, match: Match) -> events.MatchDecided | None:
    target = state.terms.target
    wins: Counter[str | None] = Counter()
    points: Counter[str | None] = Counter()
    for game in deciding_games(state, match):
        assert game.result
        winner = game.result.winner
        if game.result.ending == "no_show":
            return unplayed(state, match, winner, "walkover")
        for entry, score in zip(game.sides, game.result.scores, strict=True):
            points[entry] += min(score, target or score)
        wins[winner] += 1
        if wins[winner] == state.terms.games_to_win:
            one, other = (points[entry] for entry in match.entries)
            return events.MatchDecided(
                match=match.id, winner=winner, decision="played", points=(one, other)
            )
    return None


def _judge_again(draft: Draft, match: Match, table: str) -> None:
    stands, outcome = match.outcome, _by_games(draft.state, match)
    if outcome == stands and not match.correction:
        return
    if stands is None or outcome == stands:
        assert outcome
        draft.emit(outcome)
    elif stands.decision == "walkover" and outcome is None:
        return  # An entry has left since, and still loses.
    elif _is_too_late(draft.state, match, stands, outcome):
        winner = outcome.winner if outcome else None
        draft.emit(events.CorrectionNoted(match=match.id, table=table, winner=winner))
    else:
        draft.emit(outcome or events.MatchReopened(match=match.id))


def _is_too_late(
    state: Tournament, match: Match, stands: events.MatchDecided, new: events.MatchDecided | None
) -> bool:
    """In a group, points alone can change who went on. In the knockout, only the winner can."""
    is_harmless = not match.group and new is not None and new.winner == stands.winner
    return stands.decision == "organiser" or (state.has_gone_past(match) and not is_harmless)
