"""From what a seat is shown to a `Position`, with the hidden hands left blank.

A duel becomes a table for two. Its seats are of different sides, so each keeps its side's number,
and `seat % now.seats` is a seat's place at any table.
"""

from collections.abc import Callable, Sequence

from domain.actions import Action, Play
from domain.events import Fact
from domain.games.truco import moves
from domain.games.truco.duels import DUEL_FALTA
from domain.games.truco.envido import WORTH
from domain.games.truco.moves import CALLS, CONTEST_OF
from domain.games.truco.options import TrucoOptions
from domain.games.truco.round import TrucoState
from worker.bots.observation import Observation
from worker.bots.truco.deck import DECK, numbered, sort_best_first
from worker.bots.truco.position import FLOR, Move, Position, sign_bits, undealt

_BETS: dict[Action, Move] = {
    **{moves.Call(call=call): Move[call.upper()] for call in CALLS["envido"]},
    **{moves.Call(call=call): Move.TRUCO for call in CALLS["truco"]},
    moves.Accept(): Move.ACCEPT,
    moves.Decline(): Move.DECLINE,
    moves.Fold(): Move.FOLD,
}


def position_from(observation: Observation) -> Position:
    view, state = observation.view, observation.view.state
    assert isinstance(state, TrucoState)
    assert isinstance(view.options, TrucoOptions)
    assert view.seat is not None
    now = undealt(view.options, 2 if state.duels else len(view.seats))
    now.seat, now.mano, now.due = (
        (seat or 0) % now.seats for seat in (view.seat, state.mano, state.due)
    )
    now.scores[:] = view.scores
    if state.duels:
        _read_duels(now, state)
    now.hands[now.seat], now.counts[now.seat] = numbered(state.hand), state.envido
    sort_best_first(now.hands[now.seat], now.ranking)
    for made in state.signs:
        now.signs[made.seat] |= sign_bits([made.sign] if made.sign else [])
    _read_tricks(now, state)
    _read_counts(now, state)
    _read_envido(now, state)
    _read_truco(now, state, observation.history)
    return now


def legal_moves(observation: Observation, now: Position) -> dict[Move, Action]:
    hand = now.hands[now.seat].tolist()
    return {
        Move(hand.index(DECK.index(action.card)))
        if isinstance(action, Play)
        else _BETS[action]: action
        for action in observation.view.legal
    }


def _read_duels(now: Position, state: TrucoState) -> None:
    # The strategy was trained with `malas_end`, whose falta is the same when they end this far off.
    now.malas_win, now.malas_end, now.malas = False, True, int(max(now.scores)) + DUEL_FALTA
    # Cards that are out of the game lie in the places of the four seats that the table lacks.
    seen = {play.card for duel in state.duels[:-1] for play in duel.plays}
    seen.update(*(proof.cards for proof in state.shown))
    now.played[now.seats :].flat[: len(seen)] = sorted(map(DECK.index, seen))


def _read_tricks(now: Position, state: TrucoState) -> None:
    now.trick = len(state.tricks)
    now.folded[[seat % now.seats for seat in state.folded]] = True
    for number, plays in enumerate([*(trick.plays for trick in state.tricks), state.trick]):
        for play in plays:
            now.played[play.seat % now.seats, number] = DECK.index(play.card)
    for number, trick in enumerate(state.tricks):
        now.taken[number] = 0 if trick.winner is None else 1 - 2 * (trick.winner % 2)


def _read_counts(now: Position, state: TrucoState) -> None:
    for seat in state.flores:
        now.at_least[seat] = now.at_most[seat] = FLOR
    leading = 0
    for said in state.declarations:
        if said.count is not None:
            leading = now.at_least[said.seat % now.seats] = said.count
        now.at_most[said.seat % now.seats] = leading


def _read_envido(now: Position, state: TrucoState) -> None:
    chain = [bid for bid in state.calls if CONTEST_OF[bid.call] == "envido"]
    for bid in chain:
        now.envidos[bid.seat % now.seats, CALLS["envido"].index(bid.call)] += 1
    if chain:
        now.envido_caller = chain[-1].seat % now.seats
        now.envido_waits = chain[-1] in state.unanswered
        now.forfeit = sum(WORTH[bid.call] for bid in chain[:-1]) or 1


def _read_truco(now: Position, state: TrucoState, history: Callable[[], Sequence[Fact]]) -> None:
    """Only the history tells in which trick a call was made."""
    now.stake = state.stake
    now.truco_waits = any(CONTEST_OF[bid.call] == "truco" for bid in state.unanswered)
    trick = 0
    for fact in history() if now.truco_waits or now.stake > 1 else ():
        if isinstance(fact, moves.TrickDecided):
            trick += 1
        elif isinstance(fact, moves.DuelStarted):
            trick, now.trucos[:] = 0, 0
        elif isinstance(fact, moves.Called) and CONTEST_OF[fact.call] == "truco":
            now.truco_caller = fact.seat % now.seats
            now.trucos[now.truco_caller, trick] += 1
