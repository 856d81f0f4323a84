"""What a move costs in Brisca: the expert's network plays out many deals that fit the view."""

from collections.abc import Callable
from random import Random

import numpy as np

from domain.actions import Action, Play
from domain.games.brisca.moves import Exchange
from domain.games.brisca.options import BriscaOptions
from domain.table.view import View
from worker.bots.brisca import inference
from worker.bots.brisca.deals import Deals
from worker.bots.brisca.endgame import is_endgame
from worker.bots.brisca.expert import MORE_SEATS, TWO_SEATS, choose
from worker.bots.brisca.from_view import Knowledge
from worker.bots.brisca.rollouts import logits
from worker.bots.observation import Observation
from worker.bots.race import Array, Cost, Race, lead_of, sampled_cost

JUDGED, PLAIN = (Play, Exchange), Play
DEALS = 256
# With a longer stock than this, the network plays the last tricks too, which is quicker.
SEARCHED_STOCK = 6
CARD_POINTS, CARD_POINTS_SPREAD = 120, 40
# In the search, card points decide between plays that are equally likely to win the game.
TIE_BREAK = 1e-9

prefer = choose


def cost(observation: Observation, best: Action, played: Action, rng: Random) -> Cost:
    view, known = observation.view, Knowledge(observation.view)
    network = TWO_SEATS if known.rules.seats == 2 else MORE_SEATS
    shuffler = np.random.default_rng(rng.getrandbits(64))
    deals = known.deals(shuffler.permuted(np.repeat(known.hidden[:, None], DEALS, axis=1), axis=0))
    side, race = int(deals.side[0]), _race(view)

    def outcome(ended: Deals) -> Array:
        scores = np.array(view.scores)[:, None] + _round_scores(ended)
        return np.stack([race.win_chance(scores, side), lead_of(ended.points, side)])

    def played_out(action: Action) -> Array:
        if isinstance(action, Play):
            now = deals.after(np.full(DEALS, known.hand.index(action.card)))
        else:
            now = deals.settled()
        while now.cards_held and not (is_endgame(now) and len(deals.stock) <= SEARCHED_STOCK):
            now = now.after(logits(network, now).argmax(0))
        return _searched(now, side, outcome)

    weights = inference.weights(network, known, deals, shuffler)
    return sampled_cost(played_out(best) - played_out(played), weights, CARD_POINTS_SPREAD)


def round_worth(observation: Observation) -> float:
    return _race(observation.view).round_worth(len(observation.view.scores))


def _race(view: View) -> Race:
    options = view.options
    assert isinstance(options, BriscaOptions)
    if options.scoring == "card_points":
        return Race(CARD_POINTS / options.sides, CARD_POINTS_SPREAD, options.target)
    points = 1 + options.bonuses
    # The ace of trumps tends to go with the round.
    spread = (1.7 if options.bonuses else 1) * (2 / options.sides) ** 0.5
    return Race(points / options.sides, spread, options.target)


def _searched(deals: Deals, side: int, outcome: Callable[[Deals], Array]) -> Array:
    """The last tricks between two seats, each of which plays its best."""
    if not (held := deals.cards_held):
        return outcome(deals)
    slots, which = np.divmod(np.arange(held * deals.size), deals.size)
    outcomes = _searched(deals.select(which).after(slots), side, outcome).reshape(2, held, -1)
    worth = np.where(deals.side == side, 1, -1) * (outcomes[0] + TIE_BREAK * outcomes[1])
    best = np.where(deals.legal()[:held], worth, -np.inf).argmax(0)
    return outcomes[:, best, np.arange(deals.size)]


def _round_scores(deals: Deals) -> Array:
    rules, sides = deals.rules, np.arange(deals.rules.sides)[:, None]
    leads = deals.points == deals.points.max(0)
    scores: Array = deals.points if rules.counts_card_points else 1 * (leads & (leads.sum(0) == 1))
    if rules.bonuses:
        team = sum(1 << seat for seat in range(0, rules.seats, rules.sides))
        scores = scores + (deals.brisca == sides) + (deals.takers & ~(team << sides) == 0)
    return scores
