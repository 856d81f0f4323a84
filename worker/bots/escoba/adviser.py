"""What a play costs in Escoba: by the expert's network, and for the last cards by a search."""

from random import Random

import numpy as np

from domain.actions import Action
from domain.games.escoba.moves import Continue, PlayOrTake, Stop
from domain.games.escoba.options import EscobaOptions
from domain.match import most
from domain.table.view import View
from worker.bots.escoba.bits import members, size
from worker.bots.escoba.expert import choose
from worker.bots.escoba.features import features
from worker.bots.escoba.from_view import BITS, bits_of, greed_from, odds_from, position_of, rules_of
from worker.bots.escoba.lookahead import NETWORK
from worker.bots.escoba.network import points_to_come
from worker.bots.escoba.plays import Play, after, is_escoba, plays_in
from worker.bots.escoba.position import Position, Rules, unseen_by
from worker.bots.escoba.scoring import final_points
from worker.bots.observation import Observation
from worker.bots.race import Array, Cost, Race, lead_of, sampled_cost

JUDGED, PLAIN = (PlayOrTake, Continue, Stop), PlayOrTake
# The points of the four contests, those of a round's escobas, and a lead's standard deviation.
CONTESTS, ESCOBAS, SPREAD = 4, 2, 3.2
# The search: from how many cards in all the hands, captures for each, and layouts of the hidden.
LAST_CARDS, CAPTURES, LAYOUTS = 6, 2, 16


def prefer(observation: Observation, rng: Random) -> Action | None:
    """The expert plays on for as long as a person wants to. Advice stops when that wins."""
    view = observation.view
    if observation.on_turn and Stop() in view.legal:
        assert view.seat is not None
        return Stop() if most(view.scores) == view.seats[view.seat].side else Continue()
    return choose(observation, rng)


def cost(observation: Observation, best: Action, played: Action, rng: Random) -> Cost:
    if not (isinstance(best, PlayOrTake) and isinstance(played, PlayOrTake)):
        return Cost()  # Whether to play another round is not a matter of skill.
    view = observation.view
    assert isinstance(view.options, EscobaOptions)
    rules = rules_of(view.options, len(view.seats))
    position = position_of(rules, view)
    plays = [_play(rules, position, action) for action in (best, played)]
    if position.stock_size or sum(map(size, position.hands)) > LAST_CARDS:
        outcomes = _estimated(observation, rules, position, plays).T[:, None]
    else:
        deals = [
            _random_deal(rules, position, rng) for _ in range(LAYOUTS if rules.seats > 2 else 1)
        ]
        outcomes = np.array(
            [[_searched(view, rules, after(rules, each, play)) for each in deals] for play in plays]
        )[:, :, position.due % rules.sides]
    losses = outcomes[0] - outcomes[1]
    found = sampled_cost(losses.T, np.ones(len(losses)), SPREAD)
    # The penalty for a missed fifteen is certain, whatever the estimates say.
    penalty = min(0, plays[0].points) - min(0, plays[1].points)
    return Cost(found.chance, max(found.points, penalty / (2 * SPREAD)))


def round_worth(observation: Observation) -> float:
    return _race(observation.view, 1).round_worth(len(observation.view.scores))


def _race(view: View, round_number: int) -> Race:
    options = view.options
    assert isinstance(options, EscobaOptions)
    rounds_left = 1 if options.rounds == "open" else options.rounds - round_number
    spread = SPREAD * (2 / options.sides) ** 0.5
    return Race((CONTESTS + ESCOBAS) / options.sides, spread, options.target, rounds_left)


def _play(rules: Rules, position: Position, action: PlayOrTake) -> Play:
    card, take = BITS[rules.deck][action.card], bits_of(action.take, rules.deck)
    if take:
        return Play(card, take, int(is_escoba(rules, position.table, take)))
    return next(play for play in plays_in(rules, position, 1) if play[:2] == (card, 0))


def _estimated(
    observation: Observation, rules: Rules, position: Position, plays: list[Play]
) -> Array:
    """The chance of the game and the lead, by play, as the network expects them."""
    view, seat, side = observation.view, position.due, position.due % rules.sides
    history = observation.history()
    greed = greed_from(rules, position, history)
    odds = odds_from(rules, position, history, greed)
    rows = [features(rules, after(rules, position, play), seat, odds) for play in plays]
    lead = points_to_come(NETWORK, np.array(rows, np.float32), greed)
    unplayed = (position.stock_size + sum(map(size, position.hands))) / rules.deck
    to_come = (CONTESTS + ESCOBAS * unplayed - lead) / rules.sides
    scores = np.add(view.scores, position.points)[:, None] + to_come
    scores[side] += lead + [play.points for play in plays]
    chances = _race(view, view.round).win_chance(scores, side, unplayed)
    return np.stack([chances, lead_of(scores, side)])


def _random_deal(rules: Rules, position: Position, rng: Random) -> Position:
    unseen = members(unseen_by(rules, position, position.due))
    rng.shuffle(unseen)
    return position._replace(
        hands=[
            hand if seat == position.due else sum(1 << unseen.pop() for _ in range(size(hand)))
            for seat, hand in enumerate(position.hands)
        ]
    )


def _searched(view: View, rules: Rules, position: Position) -> list[tuple[float, float]]:
    """Each side's chance of the game and its lead, when every seat plays the round out its best."""
    if any(position.hands):
        plays = plays_in(rules, position, CAPTURES)
        outcomes = (_searched(view, rules, after(rules, position, play)) for play in plays)
        return max(outcomes, key=lambda by_side: by_side[position.due % rules.sides])
    scores = np.add(view.scores, np.sum(final_points(rules, position), axis=1))
    race = _race(view, view.round)
    return [
        (float(race.win_chance(scores, side)), float(lead_of(scores, side)))
        for side in range(rules.sides)
    ]
