"""Answering a flor. Both sides hold one too seldom to learn it by play, so it is worked out."""

from itertools import combinations

import numpy as np

from domain.actions import Action
from domain.cards import DECKS, suit
from domain.games.truco.envido import count_of
from domain.games.truco.flor import FLOR, WORTH
from domain.games.truco.moves import Accept, Call, CallName, Decline
from domain.games.truco.round import TrucoState
from domain.table.view import View
from worker.bots.truco.position import Position, falta, needs
from worker.bots.truco.win_chance import chance_after

BLUFFS = 0.08
# The share of flores, from the worst up, with which a rival is taken not to play for each call.
_RULED_OUT = {"flor": 0.0, "contraflor": 0.35, "contraflor_al_resto": 0.7}

_OROS = [card for card in DECKS[40] if suit(card) == "o"]
_COUNTS = np.array([count_of(flor) for flor in combinations(_OROS, 3)])


def flor_answers(view: View, now: Position) -> dict[Action, float]:
    """Whichever answer leaves the best chance of the game, and now and then a bluff."""
    state, seat = view.state, now.seat
    assert isinstance(state, TrucoState)
    us, them = seat % 2, 1 - seat % 2
    ours, theirs = needs(now, us), needs(now, them)

    def with_further_flores(side: int, points: int) -> int:
        holders = sum(holder % 2 == side for holder in state.flores)
        return points + FLOR * (holders - 1)

    def playing_for(call: CallName) -> float:
        won, lost = (
            with_further_flores(side, WORTH.get(call, falta(now, side))) for side in (us, them)
        )
        best = _chance_of_best(state, seat, _RULED_OUT[call])
        after_won, after_lost = chance_after(ours, theirs, won), chance_after(ours, theirs, 0, lost)
        return float(best * after_won + (1 - best) * after_lost)

    *before, waiting = (bid.call for bid in state.calls)
    forfeit = with_further_flores(them, WORTH[before[-1]] if before else FLOR)
    win_chances: dict[Action, float] = {
        Accept(): playing_for(waiting),
        Decline(): chance_after(ours, theirs, lost=forfeit).item(),
        **{action: playing_for(action.call) for action in view.legal if isinstance(action, Call)},
    }
    best, bluff = max(win_chances, key=win_chances.__getitem__), Call(call="contraflor")
    if waiting == "flor" and theirs > WORTH["contraflor"] and best != bluff:
        return {best: 1 - BLUFFS, bluff: BLUFFS}
    return {best: 1.0}


def _chance_of_best(state: TrucoState, seat: int, ruled_out: float) -> float:
    count = count_of(state.hand)
    beats = float((count > _COUNTS).mean() + (count >= _COUNTS).mean()) / 2
    partners = sum(holder % 2 == seat % 2 for holder in state.flores) - 1
    rivals = len(state.flores) - partners - 1
    alone = max(beats**rivals - ruled_out, 0) / (1 - ruled_out)
    through_partners = (1 - ruled_out) * (1 - beats) * partners / (partners + rivals)
    return alone + (1 - alone) * through_partners
