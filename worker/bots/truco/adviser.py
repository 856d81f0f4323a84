"""What a move costs in Truco: the expert plays the round out, in deals that fit what was seen."""

from random import Random

import numpy as np

from domain.actions import Action, Play
from domain.games.truco.moves import Accept, Call, Decline, Fold
from domain.games.truco.options import TrucoOptions
from domain.games.truco.round import TrucoState
from worker.bots.observation import Observation
from worker.bots.race import Race, conservative_cost
from worker.bots.truco.expert import move_chances
from worker.bots.truco.imagined import ImaginedRound, likely_rounds

JUDGED = (Play, Call, Accept, Decline, Fold)
# A move that the mixed strategy makes this often, bluff or not, costs nothing.
MIN_STRATEGY_CHANCE = 0.02
# These are for two seats. Larger tables have more moves to simulate, and so get fewer deals.
HANDS_WEIGHED, DEALS = 48, 48
# What a side scores in a round between experts, and the standard deviation of its lead.
GAIN, SPREAD = 1.5, 2.7


def prefer(observation: Observation, rng: Random) -> Action | None:
    """The likeliest move of the mixed strategy, and never a sign."""
    if not observation.on_turn:
        return None
    chances = move_chances(observation)
    return max(chances, key=chances.__getitem__)


def cost(observation: Observation, best: Action, played: Action, rng: Random) -> float:
    if move_chances(observation).get(played, 0) >= MIN_STRATEGY_CHANCE:
        return 0
    view, seat = observation.view, observation.view.seat
    assert seat is not None
    assert isinstance(view.state, TrucoState)
    pairs = 1 if view.state.duels else len(view.seats) // 2
    rounds = [*likely_rounds(observation, HANDS_WEIGHED // pairs, DEALS // pairs, rng)]
    if not rounds:
        return 0  # Among many seats, the hands that were weighed may all clash.
    seeded = [(each, rng.getrandbits(64)) for each in rounds]
    better, worse = (
        _race(observation).win_chance(
            np.transpose([_scores(each, seat, move, Random(luck)) for each, luck in seeded]),
            seat % 2,
        )
        for move in (best, played)
    )
    return conservative_cost(better - worse, np.ones(len(rounds)))


def round_worth(observation: Observation) -> float:
    return _race(observation).round_worth(2)


def _race(observation: Observation) -> Race:
    assert isinstance(observation.view.options, TrucoOptions)
    return Race(GAIN, SPREAD, observation.view.options.target)


def _scores(before: ImaginedRound, seat: int, move: Action, rng: Random) -> tuple[int, ...]:
    """The scores once the expert has played out the round, or the duel, after this move."""
    now = before.after_move(seat, move)
    while not now.match.over and now.match.round.duel == before.match.round.duel:
        chances = now.strategy(now.due)
        now = now.after_move(now.due, *rng.choices([*chances], [*chances.values()]))
    return now.match.scores
