"""La Brisca in the terminal."""

from collections.abc import Iterator

from rich.text import Text

from cli.terminal.drawing.parts import ON_THE_TABLE, STOCK, Drawing, Row, Scene, cards
from domain.cards import SUITS, suit
from domain.events import Fact
from domain.games.brisca.moves import StockDrawn, StockDrawnSeen
from domain.games.brisca.round import BriscaState
from domain.language import Phrase

_TRUMPS = Phrase("Trumps", "Triunfo")
_CARD_POINTS = Phrase("Card points", "Tantos")
_LAST_TRICK = Phrase("Last trick", "Última baza")
_EXPOSED = Phrase("Seen in hand", "Vistas en mano")


class BriscaDrawing(Drawing):
    def board(self, scene: Scene) -> Iterator[Row]:
        state = scene.view.state
        assert isinstance(state, BriscaState)
        if state.trump:
            turned = cards(state.trump) if state.stock_size else ""
            yield _TRUMPS, Text.assemble(SUITS[suit(state.trump)], " ", turned)
        yield STOCK, str(state.stock_size)
        yield _CARD_POINTS, scene.by_side(state.points)
        yield _EXPOSED, scene.plays(state.exposed)
        yield _LAST_TRICK, scene.plays(state.last_trick)
        yield ON_THE_TABLE, scene.plays(state.trick)

    def glimpses(self, scene: Scene, fact: Fact) -> Iterator[str]:
        if isinstance(fact, StockDrawn | StockDrawnSeen):
            yield from scene.dealt((card,) if card else None for card in fact.cards)
