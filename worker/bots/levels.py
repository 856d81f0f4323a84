"""Which bot plays each game at each level."""

from collections.abc import Iterable
from functools import cache, partial
from importlib import import_module
from itertools import product
from random import Random

from domain.actions import Action
from domain.games import GAMES
from worker.bots.observation import Bot, Observation

# The module whose `choose` is the bot. Each is imported when it is first needed, so that only
# the processes that play `expert` load NumPy and the trained data.
LEVELS = {
    "random": "worker.bots.random_level",
    "basic": "worker.bots.{game}.basic",
    "expert": "worker.bots.{game}.expert",
    # For the arena alone: a second style of play, to show that `expert` does not just know `basic`.
    "sparring": "worker.bots.{game}.sparring",
}


@cache
def bot_for(game_name: str, level: str) -> Bot:
    if game_name not in GAMES or level not in LEVELS:
        raise LookupError(f"No bot plays {game_name!r} at the level {level!r}")
    return partial(_sign_or_choose, import_module(LEVELS[level].format(game=game_name)).choose)


def _sign_or_choose(choose: Bot, observation: Observation, rng: Random) -> Action | None:
    """Every level makes its signs first, but none for a person whom it advises or stands in for."""
    view, game = observation.view, GAMES[observation.view.game]
    may_sign = game.allows_any_time_actions(view.options)
    if may_sign and view.seat is not None and view.seats[view.seat].bot:
        return game.next_sign(view.state, view.seat) or choose(observation, rng)
    return choose(observation, rng)


def prepare(levels: Iterable[str], games: Iterable[str] = GAMES) -> None:
    """Load these bots, with their data, so that no move waits for that."""
    for game_name, level in product(games, levels):
        bot_for(game_name, level)
