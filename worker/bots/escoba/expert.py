"""The Escoba expert: a trained network, a look at the reply, and a search of the last cards."""

from random import Random

from domain.actions import Action
from domain.games.escoba.moves import Stop
from domain.games.escoba.options import EscobaOptions
from worker.bots.escoba import basic
from worker.bots.escoba.endgame import GameScore, solve
from worker.bots.escoba.from_view import action_for, greed_from, odds_from, position_of, rules_of
from worker.bots.escoba.lookahead import Lookahead
from worker.bots.observation import Observation


def choose(observation: Observation, rng: Random) -> Action | None:
    view, options = observation.view, observation.view.options
    if not observation.on_turn or Stop() in view.legal:
        return basic.choose(observation, rng)
    if len(view.legal) == 1:
        return view.legal[0]
    assert isinstance(options, EscobaOptions)
    rules = rules_of(options, len(view.seats))
    position = position_of(rules, view)
    history = observation.history()
    greed = greed_from(rules, position, history)
    odds = odds_from(rules, position, history, greed)
    is_last_round = options.target is None and options.rounds == view.round
    game_score = GameScore(view.scores, options.target, is_last_round)
    play = solve(rules, position, odds, game_score, greed)
    return action_for(play or Lookahead(rules, greed).best_play(position, odds), rules.deck)
