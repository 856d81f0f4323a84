"""From what a seat is shown to a row of `Rounds`, with the hidden hands left blank."""

from collections.abc import Sequence

import numpy as np

from domain.actions import Action, Play
from domain.events import Fact
from domain.games.truco.envido import WORTH
from domain.games.truco.moves import (
    CALLS,
    CONTEST_OF,
    Accept,
    Call,
    Called,
    Decline,
    Fold,
    TrickDecided,
)
from domain.games.truco.options import TrucoOptions
from domain.games.truco.round import TrucoState
from worker.bots.observation import Observation
from worker.bots.truco.deck import DECK, NO_CARD, best_first, numbered
from worker.bots.truco.rounds import FLOR, Move, Rounds

_BETS: dict[Action, Move] = {
    **{Call(call=call): Move[call.upper()] for call in CALLS["envido"]},
    **{Call(call=call): Move.TRUCO for call in CALLS["truco"]},
    Accept(): Move.ACCEPT,
    Decline(): Move.DECLINE,
    Fold(): Move.FOLD,
}


def rounds_from(observation: Observation) -> Rounds:
    view, state = observation.view, observation.view.state
    assert isinstance(state, TrucoState)
    assert isinstance(view.options, TrucoOptions)
    hands = np.full((1, len(view.seats), 3), NO_CARD)
    hands[0, view.seat] = best_first(np.array(numbered(state.hand)), view.options.ranking)
    counts = np.zeros((1, len(view.seats)), int)
    counts[0, view.seat] = state.envido
    now = Rounds.dealt(view.options, np.array([view.scores]), np.array([state.mano]), hands, counts)
    _read_tricks(now, state)
    _read_counts(now, state)
    _read_envido(now, state)
    _read_truco(now, state, observation.history() if state.calls else ())
    return now


def legal_moves(observation: Observation, now: Rounds) -> dict[Move, Action]:
    hand = now.hands[0, observation.view.seat].tolist()
    return {
        Move(hand.index(DECK.index(action.card)))
        if isinstance(action, Play)
        else _BETS[action]: action
        for action in observation.view.legal
    }


def _read_tricks(now: Rounds, state: TrucoState) -> None:
    now.due[0], now.trick[0] = state.due, len(state.tricks)
    now.folded[0, list(state.folded)] = True
    for number, plays in enumerate([*(trick.plays for trick in state.tricks), state.trick]):
        for play in plays:
            now.played[0, play.seat, number] = DECK.index(play.card)
    for number, trick in enumerate(state.tricks):
        now.taken[0, number] = 0 if trick.winner is None else 1 - 2 * (trick.winner % 2)


def _read_counts(now: Rounds, state: TrucoState) -> None:
    for seat in state.flores:
        now.at_least[0, seat] = now.at_most[0, seat] = FLOR
    leading = 0
    for said in state.declarations:
        if said.count is not None:
            leading = now.at_least[0, said.seat] = said.count
        now.at_most[0, said.seat] = leading


def _read_envido(now: Rounds, state: TrucoState) -> None:
    chain = [bid for bid in state.calls if CONTEST_OF[bid.call] == "envido"]
    for bid in chain:
        now.envidos[0, bid.seat, CALLS["envido"].index(bid.call)] += 1
    if chain:
        now.envido_caller[0] = chain[-1].seat
        now.envido_waits[0] = chain[-1] in state.unanswered
        now.forfeit[0] = sum(WORTH[bid.call] for bid in chain[:-1]) or 1


def _read_truco(now: Rounds, state: TrucoState, history: Sequence[Fact]) -> None:
    """Only the history tells in which trick a call was made."""
    now.stake[0] = state.stake
    now.truco_waits[0] = any(CONTEST_OF[bid.call] == "truco" for bid in state.unanswered)
    trick = 0
    for fact in history:
        if isinstance(fact, TrickDecided):
            trick += 1
        elif isinstance(fact, Called) and CONTEST_OF[fact.call] == "truco":
            now.trucos[0, fact.seat, trick] += 1
            now.truco_caller[0] = fact.seat
