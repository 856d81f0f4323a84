"""Answering a flor. Two sides hold one too seldom to learn it by play, so it is worked out."""

from itertools import combinations
from random import Random

import numpy as np

from domain.actions import Action
from domain.cards import DECKS, suit
from domain.games.truco.envido import count_of
from domain.games.truco.flor import FLOR, WORTH
from domain.games.truco.moves import Accept, Call, Decline
from domain.games.truco.round import TrucoState
from domain.table.view import View
from worker.bots.truco.race import break_even
from worker.bots.truco.rounds import Rounds

BLUFFS = 0.08
CHANCE_FOR_CONTRAFLOR = 0.65
CHANCE_FOR_THE_RESTO = 0.88
# After each call, the share of flores, from the worst up, that its caller is taken not to hold.
_RULED_OUT = {"flor": 0.0, "contraflor": 0.45, "contraflor_al_resto": 0.7}

_OROS = [card for card in DECKS[40] if suit(card) == "o"]
_COUNTS = np.array([count_of(flor) for flor in combinations(_OROS, 3)])


def answer_flor(view: View, now: Rounds, rng: Random) -> Action:
    state = view.state
    assert isinstance(state, TrucoState)
    assert view.seat is not None
    *before, call = (bid.call for bid in state.calls)
    chance = _chance_of_best(state, view.seat, _RULED_OUT[call])
    side = np.array([view.seat % 2])
    ours, theirs = now.needs(side), now.needs(1 - side)
    # A side's further flores are paid to it with the contest, won or declined.
    further = [FLOR * (sum(seat % 2 == each for seat in state.flores) - 1) for each in (0, 1)]
    won, lost, forfeit = (
        np.array([points + further[each.item()]])
        for each, points in (
            (side, WORTH.get(call) or now.falta(side).item()),
            (1 - side, WORTH.get(call) or now.falta(1 - side).item()),
            (1 - side, WORTH[before[-1]] if before else FLOR),
        )
    )
    wishes: list[Action] = []
    if chance > CHANCE_FOR_THE_RESTO and now.falta(side) > WORTH["contraflor"]:
        wishes.append(Call(call="contraflor_al_resto"))
    if won < ours and (chance > CHANCE_FOR_CONTRAFLOR or rng.random() < BLUFFS):
        wishes.append(Call(call="contraflor"))
    wishes.append(Accept() if chance >= break_even(ours, theirs, won, lost, forfeit) else Decline())
    return next(wish for wish in wishes if wish in view.legal)


def _chance_of_best(state: TrucoState, seat: int, ruled_out: float) -> float:
    count = count_of(state.hand)
    beats = float(((count > _COUNTS).mean() + (count >= _COUNTS).mean()) / 2)
    partners = sum(holder % 2 == seat % 2 for holder in state.flores) - 1
    rivals = len(state.flores) - partners - 1
    alone = max(beats**rivals - ruled_out, 0) / (1 - ruled_out)
    through_partners = (1 - ruled_out) * partners / (partners + rivals)
    return alone + (1 - alone) * through_partners * (1 - beats)
