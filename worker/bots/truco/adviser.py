"""What a move costs in Truco: the expert plays the round out, in deals that fit what was seen."""

from random import Random

import numpy as np

from domain.actions import Action, Play
from domain.games.truco.moves import CONTEST_OF, Accept, Call, Decline, Fold
from domain.games.truco.options import TrucoOptions
from worker.bots.observation import Observation
from worker.bots.race import Array, Cost, Race, lead_of, sampled_cost
from worker.bots.truco.expert import move_chances
from worker.bots.truco.imagined import ImaginedRound, likely_rounds
from worker.bots.truco.outlook import Outlook
from worker.bots.truco.reasons import contest_of

JUDGED, PLAIN = (Play, Call, Accept, Decline, Fold), Play
# A move that the mixed strategy makes this often, bluff or not, costs nothing.
MIN_STRATEGY_CHANCE = 0.02
# With less chance than this for one side, the strategy is careless of points and excuses nothing.
OPEN_GAME = 0.1
# These are for two seats. Larger tables have more moves to simulate, and so get fewer deals.
HANDS_WEIGHED, DEALS = 48, 48
# What a side scores in a round between experts, and the standard deviation of its lead.
GAIN, SPREAD = 1.5, 2.7
# An envido is a bluff unless its count beats this percentage of hands. It takes the higher one to
# call a falta, or to put off a card that wins the round.
FAIR_COUNT, GOOD_COUNT = 50, 75
# A count below that of any two cards of a suit is a bluff unless it cannot lose.
LEAST_PAIR = 20


def prefer(observation: Observation, rng: Random) -> Action | None:
    """The likeliest move of the mixed strategy among the sound ones, and never a sign."""
    if not observation.on_turn:
        return None
    now = Outlook(observation.view)
    sound = [move for move in observation.view.legal if _is_sound(now, move)]
    chances = move_chances(observation.limited_to(sound))
    return max(chances, key=chances.__getitem__)


def cost(observation: Observation, best: Action, played: Action, rng: Random) -> Cost:
    view, now = observation.view, Outlook(observation.view)
    if _is_excused(observation, now, played):
        return Cost()
    pairs = 1 if now.state.duels else len(view.seats) // 2
    rounds = [*likely_rounds(observation, HANDS_WEIGHED // pairs, DEALS // pairs, rng)]
    if not rounds:
        return Cost()  # Among many seats, the hands that were weighed may all clash.
    seeded = [(each, rng.getrandbits(64)) for each in rounds]

    def played_out(move: Action) -> Array:
        ends = [_scores(each, now.seat, move, Random(luck)) for each, luck in seeded]
        scores = np.transpose(ends)
        lead = lead_of(np.minimum(scores, now.options.target), now.side)
        return np.stack([_race(observation).win_chance(scores, now.side), lead])

    found = sampled_cost(played_out(best) - played_out(played), np.ones(len(rounds)), SPREAD)
    # Giving up a round that is won costs its points for certain, whatever the samples say.
    gives_up = isinstance(played, Fold | Decline) and now.is_won and not _is_sound(now, played)
    given = now.state.stakes[played.type].lose if gives_up else 0
    return Cost(found.chance, max(found.points, given / (2 * SPREAD)))


def round_worth(observation: Observation) -> float:
    return _race(observation).round_worth(2)


def _is_excused(observation: Observation, now: Outlook, played: Action) -> bool:
    """Whether the expert might have made this move, with the game open and no won round at risk."""
    chance = _race(observation).win_chance(np.array(observation.view.scores), now.side)
    if min(chance, 1 - chance) < OPEN_GAME or (now.is_won and not _is_sound(now, played)):
        return False
    return move_chances(observation).get(played, 0) >= MIN_STRATEGY_CHANCE


def _is_sound(now: Outlook, move: Action) -> bool:
    """Whether the cards bear the move out. A bluff must be rare to pay, so none is advised."""
    if isinstance(move, Play):
        if any(map(now.settles_round, now.state.hand)):
            return now.settles_round(move.card)
        return now.wins_with(move.card) or not now.is_won
    if isinstance(move, Fold):
        return now.is_lost
    contest = contest_of(now, move)
    if contest == "flor":
        return True
    if isinstance(move, Call):
        return not now.has_game_in_hand and _is_sound_call(now, move)
    if contest == "truco":
        return not (now.is_won and isinstance(move, Decline))
    accepted, declined = (now.state.stakes[answer].lose for answer in ("accept", "decline"))
    stakes_the_game = isinstance(move, Accept) and declined < now.rivals_need <= accepted
    return not (now.has_game_in_hand and stakes_the_game and now.envido_percent < 100)


def _is_sound_call(now: Outlook, move: Call) -> bool:
    if CONTEST_OF[move.call] == "truco":
        is_only_hope = now.is_lost and now.state.stake >= now.rivals_need
        return now.is_promising or is_only_hope
    if (now.state.envido or 0) < LEAST_PAIR:
        return now.envido_percent == 100
    needs_more = move.call == "falta_envido" or now.is_won
    return now.envido_percent >= (GOOD_COUNT if needs_more else FAIR_COUNT)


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
