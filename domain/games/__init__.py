"""The games. A new one is a package beside this file and one line in `RULEBOOKS`."""

from domain.game import AnyGame
from domain.games.brisca.game import Brisca
from domain.games.dedo_cagado.game import DedoCagado
from domain.games.escoba.game import Escoba
from domain.games.truco.game import Truco
from domain.language import Refusal
from domain.malformed import not_a_choice
from domain.model import keyword

# Every version of every game that a stored table may have pinned, older versions first.
RULEBOOKS: tuple[AnyGame, ...] = (
    DedoCagado(),
    Truco(),
    Brisca(),
    Escoba(),
)

GAMES = {game.name: game for game in RULEBOOKS}
GAMES_BY_VERSION = {(game.name, game.version): game for game in RULEBOOKS}
_SPELLINGS = {keyword(game.title): game for game in RULEBOOKS} | GAMES


def find_game(typed: str) -> AnyGame | Refusal:
    """Today's version of the game with this name or title, in any letter case."""
    return _SPELLINGS.get(keyword(typed)) or not_a_choice("game", typed, GAMES)
