"""The Escoba expert: a network trained by self-play, and a full search of the last cards."""

from random import Random

import numpy as np

from domain.actions import Action
from domain.games.escoba.moves import Stop
from domain.games.escoba.options import EscobaOptions
from worker.bots.escoba import basic
from worker.bots.escoba.endgame import Stakes, solve
from worker.bots.escoba.evidence import MOST_CAPTURES
from worker.bots.escoba.features import features
from worker.bots.escoba.network import SHIPPED, Network
from worker.bots.escoba.position import Play, Position, Rules, after, plays_in
from worker.bots.escoba.reading import action_for, odds_from, position_of, rules_of
from worker.bots.sight import Sight

NETWORK = Network.load(SHIPPED)


def choose(sight: Sight, rng: Random) -> Action | None:
    view, options = sight.view, sight.view.options
    if not sight.on_turn or Stop() in view.legal:
        return basic.choose(sight, rng)
    if len(view.legal) == 1:
        return view.legal[0]
    assert isinstance(options, EscobaOptions)
    rules = rules_of(options, len(view.seats))
    position = position_of(rules, view)
    odds = odds_from(rules, position, sight.history())
    is_last_round = options.target is None and options.rounds == view.round
    stakes = Stakes(view.scores, options.target, is_last_round)
    play = solve(rules, position, odds, stakes) or _most_promising(rules, position, odds)
    return action_for(play, rules.deck)


def _most_promising(rules: Rules, position: Position, odds: list[list[float]]) -> Play:
    """The play after which the side can expect to win the round by the most points."""
    plays = plays_in(rules, position, MOST_CAPTURES)
    rows = [features(rules, after(rules, position, play), position.due, odds) for play in plays]
    *_, to_come = NETWORK.layers(np.array(rows, np.float32))
    return plays[np.argmax(to_come.sum(1) + [play.points for play in plays])]
