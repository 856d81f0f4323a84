"""La Brisca in the terminal."""

from collections.abc import Iterator

from rich.text import Text

from cli.terminal.drawing.base import ON_THE_TABLE, STOCK, DrawContext, Drawing, Row, cards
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
    def board(self, context: DrawContext) -> Iterator[Row]:
        state = context.view.state
        assert isinstance(state, BriscaState)
        if state.trump:
            turned = cards(state.trump) if state.stock_size else ""
            yield _TRUMPS, Text.assemble(SUITS[suit(state.trump)], " ", turned)
        yield STOCK, str(state.stock_size)
        yield _CARD_POINTS, context.by_side(state.points)
        yield _EXPOSED, context.plays(state.exposed)
        yield _LAST_TRICK, context.plays(state.last_trick)
        yield ON_THE_TABLE, context.plays(state.trick)

    def private_lines(self, context: DrawContext, fact: Fact) -> Iterator[str]:
        if isinstance(fact, StockDrawn | StockDrawnSeen):
            yield from context.dealt((card,) if card else None for card in fact.cards)
