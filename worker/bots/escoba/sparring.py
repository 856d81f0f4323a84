"""A rule player for the arena: it would rather take less than leave an escoba."""

from random import Random

from domain.actions import Action
from domain.cards import DECKS, Card, Cards, number, suit, without
from domain.games.escoba.fifteen import FIFTEEN, VALUES, total
from domain.games.escoba.moves import PlayOrTake
from domain.games.escoba.options import EscobaOptions
from domain.games.escoba.round import EscobaState
from worker.bots.escoba import basic
from worker.bots.observation import Observation

ESCOBA = 12


def choose(observation: Observation, rng: Random) -> Action | None:
    plays = [action for action in observation.view.legal if isinstance(action, PlayOrTake)]
    if not (observation.on_turn and plays):
        return basic.choose(observation, rng)
    state, options = observation.view.state, observation.view.options
    assert isinstance(state, EscobaState)
    assert isinstance(options, EscobaOptions)
    seen = {*state.hand, *state.table}.union(*state.captured)
    unseen = [VALUES[options.deck][card] for card in DECKS[options.deck] if card not in seen]
    if options.must_capture == "penalty":
        plays = [play for play in plays if play.take] or plays
    return max(plays, key=lambda play: _merit(play, state.table, unseen, options) + rng.random())


def _merit(play: PlayOrTake, table: Cards, unseen: list[int], options: EscobaOptions) -> float:
    left = without(table, *play.take) if play.take else (*table, play.card)
    gain = sum(map(_worth, (play.card, *play.take))) if play.take else -_worth(play.card) / 2
    if not left and (options.sweep == "any" or len(table) == 4):
        return gain + ESCOBA
    sweepers = unseen.count(FIFTEEN - total(left, options.deck))
    risk = min(1, 3 * sweepers / max(1, len(unseen)))
    return gain - risk * (ESCOBA + sum(map(_worth, left)))


def _worth(card: Card) -> float:
    prime = {7: 3, 6: 1, 1: 0.5}.get(number(card), 0)
    return 1 + prime + 1.5 * (suit(card) == "o") + ESCOBA * (card == "7o")
