"""La Escoba in the terminal."""

from collections.abc import Iterator

from cli.terminal.drawing.base import ON_THE_TABLE, STOCK, DrawContext, Drawing, Row, cards
from domain.events import Fact
from domain.games.escoba.moves import HandsRefilled, HandsRefilledSeen
from domain.games.escoba.options import EscobaOptions
from domain.games.escoba.round import EscobaState
from domain.games.escoba.scoring import oros, sevens
from domain.language import Phrase

_TAKEN = Phrase("Taken", "Recogido")
_PILE = Phrase(
    "{side:side}: cards {cards}, oros {oros}, 7s {sevens}, escobas {escobas}{seven}",
    "{side:side}: cartas {cards}, oros {oros}, sietes {sevens}, escobas {escobas}{seven}",
)
_OPENING = Phrase("Opening escoba", "Escoba de mano")
_MISSED = Phrase("Missed captures", "Renuncios")
_VALUES = Phrase("Values", "Valores")
_FIGURES = Phrase(
    "a 10 counts 8, an 11 counts 9, a 12 counts 10", "el 10 vale 8, el 11 vale 9 y el 12 vale 10"
)
_NOTHING = Phrase("nothing", "nada")


class EscobaDrawing(Drawing):
    def board(self, context: DrawContext) -> Iterator[Row]:
        state, options = context.view.state, context.view.options
        assert isinstance(state, EscobaState)
        assert isinstance(options, EscobaOptions)
        piles = [_pile(context, state, side) for side, pile in enumerate(state.captured) if pile]
        for place, pile in enumerate(piles):
            yield "" if place else _TAKEN, pile
        yield _OPENING, cards(*state.opening)
        yield _MISSED, str(state.missed or "")
        yield STOCK, str(state.stock_size)
        if options.deck == 40:
            yield _VALUES, context.say(_FIGURES)
        yield ON_THE_TABLE, cards(*state.table) or context.say(_NOTHING)

    def private_lines(self, context: DrawContext, fact: Fact) -> Iterator[str]:
        if isinstance(fact, HandsRefilled | HandsRefilledSeen):
            yield from context.dealt(fact.hands)


def _pile(context: DrawContext, state: EscobaState, side: int) -> str:
    pile = state.captured[side]
    return context.say(
        _PILE,
        side=side,
        cards=len(pile),
        oros=oros(pile),
        sevens=sevens(pile),
        escobas=state.escobas[side],
        seven=", [7o]" if "7o" in pile else "",
    )
