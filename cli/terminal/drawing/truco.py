"""Truco in the terminal."""

from collections.abc import Iterator

from rich.text import Text

from cli.terminal.drawing.base import ON_THE_TABLE, DrawContext, Drawing, Row, joined
from domain.games.truco.moves import SIGN_MEANINGS
from domain.games.truco.options import TrucoOptions
from domain.games.truco.round import Bid, Duel, Trick, TrucoState
from domain.language import Phrase
from domain.table.view import View

_MANO = Phrase("Mano", "Mano")
_STAKE = Phrase("Round is worth", "La mano vale")
_DUEL_STAKE = Phrase("Duel is worth", "El duelo vale")
_CALLS = Phrase("Calls", "Cantos")
_TO_ANSWER = Phrase("To answer", "Por responder")
_BID = Phrase("{call:name} ({seat:seat})", "{call:name} ({seat:seat})")
_DECLARED = Phrase("Declared", "Tantos cantados")
_FOLDED = Phrase("Folded", "Al mazo")
_SIGNS = Phrase("Signs", "Señas")
_TRICK = Phrase("Trick {number}", "Baza {number}")
_TAKEN_BY = Phrase("to {seat:seat}", "para {seat:seat}")
_OWN_ENVIDO = Phrase("Envido count", "Tantos de envido")
_OWN_FLOR = Phrase("Flor count", "Tantos de flor")
_SIGNED = Phrase("{seat:Seat} signed {signs}", "{seat:Seat} avisa: {signs}")
_ONE_SIGN = Phrase("{seat:Seat} made a sign", "{seat:Seat} hizo una seña")
_MANY_SIGNS = Phrase("{seat:Seat} made {count} signs", "{seat:Seat} hizo {count} señas")
_DUEL = Phrase("Duel {number} of 3", "Duelo {number} de 3")
_AGAINST = Phrase("{mano} against {rival}", "{mano} contra {rival}")
_PICA_PICA = Phrase(
    "Pica-pica: while the leading side has at least 5 points and needs more than 5, every other"
    " round is three duels. You play yours alone against the seat opposite, and wait during the"
    " others. There are no signs, and an accepted falta envido pays 6.",
    "Pica-pica: mientras el bando que va ganando tenga al menos 5 puntos y le falten más de 5, una"
    " mano de cada dos son tres duelos. Juegas el tuyo a solas contra quien tienes enfrente, y"
    " esperas en los otros. No hay señas, y la falta envido querida vale 6.",
)


class TrucoDrawing(Drawing):
    def board(self, context: DrawContext) -> Iterator[Row]:
        state, names = context.view.state, context.names
        assert isinstance(state, TrucoState)
        for number, duel in enumerate(state.duels, start=1):
            style = "bold" if number == len(state.duels) else ""
            yield context.say(_DUEL, number=number), Text(_duel(context, duel), style)
        yield _MANO, "" if state.mano is None else names[state.mano]
        yield _DUEL_STAKE if state.duels else _STAKE, str(state.stake)
        yield "Flor", joined(names[seat] for seat in state.flores)
        yield _CALLS, joined(_bid(context, bid) for bid in state.calls)
        counts = (
            f"{names[said.seat]}: {'son buenas' if said.count is None else said.count}"
            for said in state.declarations
        )
        yield _DECLARED, joined(counts)
        yield _FOLDED, joined(names[seat] for seat in state.folded)
        for place, signs in enumerate(_signs(context, state)):
            yield "" if place else _SIGNS, signs
        for number, trick in enumerate(state.tricks, start=1):
            yield context.say(_TRICK, number=number), _trick(context, trick)
        yield ON_THE_TABLE, context.plays(state.trick)
        if state.unanswered:
            yield _TO_ANSWER, Text(_bid(context, state.unanswered[-1]), "bold")
        if state.flor is not None:
            yield _OWN_FLOR, str(state.flor)
        elif state.envido is not None and not state.flores:
            yield _OWN_ENVIDO, str(state.envido)

    def help(self, view: View) -> Iterator[Phrase]:
        assert isinstance(view.options, TrucoOptions)
        if view.options.pica_pica:
            yield _PICA_PICA


def _duel(context: DrawContext, duel: Duel) -> str:
    """Each duellist, with the points that it has won."""
    paid = ((context.names[seat], duel.points[seat % 2]) for seat in duel.seats)
    mano, rival = (f"{name} (+{points})" if points else name for name, points in paid)
    return context.say(_AGAINST, mano=mano, rival=rival)


def _bid(context: DrawContext, bid: Bid) -> str:
    return context.say(_BID, call=bid.call, seat=bid.seat)


def _signs(context: DrawContext, state: TrucoState) -> Iterator[str]:
    """Each seat's signs, or how many it made if the viewer could not read them."""
    for seat in sorted({made.seat for made in state.signs}):
        signs = [made.sign for made in state.signs if made.seat == seat]
        if meanings := [context.say(SIGN_MEANINGS[sign]) for sign in signs if sign]:
            yield context.say(_SIGNED, seat=seat, signs=", ".join(meanings))
        else:
            yield context.say(_MANY_SIGNS if signs[1:] else _ONE_SIGN, seat=seat, count=len(signs))


def _trick(context: DrawContext, trick: Trick) -> Text:
    outcome = "parda" if trick.winner is None else context.say(_TAKEN_BY, seat=trick.winner)
    return Text.assemble(context.plays(trick.plays), f": {outcome}")
