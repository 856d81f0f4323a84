"""Which bot plays each game at each level."""

from domain.games import GAMES
from worker.bots import uniform
from worker.bots.brisca import basic as basic_brisca
from worker.bots.dedo_cagado import basic as basic_dedo_cagado
from worker.bots.escoba import basic as basic_escoba
from worker.bots.sight import Bot
from worker.bots.truco import basic as basic_truco

LEVELS: dict[str, dict[str, Bot]] = {
    "random": dict.fromkeys(GAMES, uniform.choose),
    "basic": {
        "dedo_cagado": basic_dedo_cagado.choose,
        "truco": basic_truco.choose,
        "brisca": basic_brisca.choose,
        "escoba": basic_escoba.choose,
    },
}


def bot_for(game_name: str, level: str) -> Bot:
    if game_name not in LEVELS.get(level, ()):
        raise LookupError(f"No bot plays {game_name!r} at the level {level!r}")
    return LEVELS[level][game_name]
