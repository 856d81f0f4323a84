"""Dedo Cagado in the terminal."""

from collections.abc import Iterator

from rich.text import Text

from cli.terminal.drawing.base import DrawContext, Drawing, Row, cards, joined
from domain.cards import Cards
from domain.events import Fact
from domain.games.dedo_cagado.moves import CardDrawn, CardDrawnSeen, HandShuffled, HandShuffledSeen
from domain.games.dedo_cagado.round import DedoCagadoState
from domain.language import Phrase
from domain.referee.sentences import DRAWN, NEW_ORDER

_PAIRS = Phrase("Pairs down", "Parejas fuera")
_SAFE = Phrase("Safe", "A salvo")
_NEXT_DRAW = Phrase("Next draw", "Próximo robo")
_FROM = Phrase(
    "{seat:seat} from {source:seat}, at a position from 0 to {last}",
    "{seat:seat} a {source:seat}, en una posición de 0 a {last}",
)
_ODD_CARD = Phrase("Odd card", "Carta sin pareja")


class DedoCagadoDrawing(Drawing):
    def board(self, context: DrawContext) -> Iterator[Row]:
        state, to_act = context.view.state, context.view.to_act
        assert isinstance(state, DedoCagadoState)
        yield _PAIRS, str(len(state.discarded) // 2)
        yield _SAFE, joined(context.names[seat] for seat in state.safe)
        if to_act and state.source is not None:
            last = state.hand_sizes[state.source] - 1
            yield _NEXT_DRAW, context.say(_FROM, seat=to_act[0], source=state.source, last=last)
        if state.odd_card:
            yield _ODD_CARD, cards(state.odd_card)

    def hand(self, hand: Cards) -> Text:
        """The hand with each card's position, which `move` and `draw` refer to."""
        placed = (Text.assemble((f"{at}:", "dim"), cards(card)) for at, card in enumerate(hand))
        return Text(" ").join(placed)

    def private_lines(self, context: DrawContext, fact: Fact) -> Iterator[str]:
        if isinstance(fact, CardDrawn | CardDrawnSeen) and fact.card:
            yield context.say(DRAWN, card=fact.card)
        if isinstance(fact, HandShuffled | HandShuffledSeen) and fact.hand:
            yield context.say(NEW_ORDER, cards=" ".join(fact.hand))
