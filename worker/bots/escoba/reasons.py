"""Why a move of Escoba is advised, and what was wrong with another."""

from domain.actions import Action
from domain.cards import DECKS, Card, Cards, in_order, number, suit, without
from domain.games.escoba.fifteen import FIFTEEN, can_capture, total
from domain.games.escoba.moves import PlayOrTake, Stop
from domain.games.escoba.options import EscobaOptions
from domain.games.escoba.round import EscobaState
from domain.table.view import View
from worker.bots.observation import Observation
from worker.bots.reasons import Claim, Common, Ground

SEVEN_OF_OROS = "7o"


class Why(Ground):
    STOP = "stopping while ahead wins the game", "decir basta yendo delante gana la partida"
    CONTINUE = (
        "stopping now would not win the game outright",
        "decir basta ahora no daría la victoria en solitario",
    )
    ESCOBA = (
        "it clears the table for an escoba, which is a point",
        "limpia la mesa y hace escoba, que vale un punto",
    )
    SEVEN_OF_OROS = (
        "the fifteen wins the 7 of oros, a point by itself",
        "el quince se lleva el 7 de oros, que vale un punto",
    )
    PRIZES = (
        "the fifteen wins {count} cards, with {cards:cards} towards the points for oros and sevens",
        "el quince se lleva {count} cartas, con {cards:cards} para los puntos de oros y sietes",
    )
    CARDS = (
        "the fifteen wins {count} cards towards the point for most cards",
        "el quince se lleva {count} cartas para el punto de cartas",
    )
    LAST_CAPTURE = (
        "the last capture also gets the rest of the table",
        "la última recogida se queda con el resto de la mesa",
    )
    NO_FIFTEEN = "no card in hand makes fifteen", "ninguna carta propia suma quince"
    PAYS_PENALTY = (
        "passing up a fifteen costs {points:points}, but the expert expects a capture to cost more",
        "dejar pasar un quince cuesta {points:points}, pero el experto teme más recoger",
    )
    WAITS = "the fifteen can wait at no penalty", "el quince puede esperar sin penalización"
    LEAVES_NO_FIFTEEN = (
        "no unseen card makes fifteen with what is left",
        "ninguna carta por ver suma quince con lo que queda",
    )
    LEAVES_NO_ESCOBA = (
        "no unseen card can sweep what is left",
        "ninguna carta por ver hace escoba con lo que queda",
    )
    LEAVES_FEWEST = (
        "this leaves the fewest fifteens, to {count} of the {unseen} unseen cards",
        "esta jugada deja los menos quinces posibles: a {count} de las {unseen} cartas por ver",
    )
    LEAVES_FIFTEENS = (
        "this leaves a fifteen to {count} of the {unseen} unseen cards",
        "esta jugada deja un quince a {count} de las {unseen} cartas por ver",
    )
    SETS_UP = (
        "this sets up a fifteen for {card:card}, if the table stays",
        "esta jugada prepara un quince para {card:card}, si la mesa no cambia",
    )


class Fault(Ground):
    PENALTY = (
        "the move made passed up a fifteen, which costs {points:points}",
        "la jugada hecha dejó pasar un quince, lo que resta {points:points}",
    )
    NO_ESCOBA = "the move made missed the escoba", "la jugada hecha dejó pasar la escoba"
    LEFT_ESCOBA = (
        "the move made left an escoba to {count} of the {unseen} unseen cards",
        "la jugada hecha dejó una escoba a {count} de las {unseen} cartas por ver",
    )
    LEFT_PRIZES = (
        "the move made left {cards:cards} on the table",
        "la jugada hecha dejó {cards:cards} en la mesa",
    )
    TOOK_NOTHING = "the move made took nothing", "la jugada hecha no recogió nada"
    TOOK_FEWER = "the move made won only {count}", "la jugada hecha se llevó solo {count}"
    LEFT_FIFTEENS = (
        "the move made left a fifteen to {count} of the {unseen} unseen cards",
        "la jugada hecha dejó un quince a {count} de las {unseen} cartas por ver",
    )


class _Outcome:
    """What a play wins, and what it leaves to the cards that the seat has not seen."""

    def __init__(self, view: View, play: PlayOrTake) -> None:
        state, options = view.state, view.options
        assert isinstance(state, EscobaState)
        assert isinstance(options, EscobaOptions)
        self._options, deck = options, options.deck
        self.won = (play.card, *play.take) if play.take else ()
        self.table = without(state.table, *play.take) if play.take else (*state.table, play.card)
        self.hand = without(state.hand, play.card)
        self.is_escoba = bool(play.take) and not self.table and self._counts_as_escoba(play.take)
        self.could_capture = any(can_capture(card, state.table, deck) for card in state.hand)
        is_fined = self.could_capture and not play.take and options.must_capture == "penalty"
        self.penalty = options.penalty * is_fined
        piles = (card for pile in state.captured for card in pile)
        self.unseen = without(DECKS[deck], *state.hand, *state.table, *piles)
        self.is_last = not self.unseen and not self.hand
        self.fifteens = sum(map(self.captures_with, self.unseen))
        sweeps = sum(total((card, *self.table), deck) == FIFTEEN for card in self.unseen)
        self.escobas = sweeps * self._counts_as_escoba(self.table)

    def captures_with(self, card: Card) -> bool:
        return can_capture(card, self.table, self._options.deck)

    def _counts_as_escoba(self, swept: Cards) -> bool:
        return self._options.sweep == "any" or len(swept) == 4


def reason(observation: Observation, action: Action) -> list[Claim]:
    view = observation.view
    if not isinstance(action, PlayOrTake):
        return [Why.STOP() if isinstance(action, Stop) else Why.CONTINUE()]
    after = _Outcome(view, action)
    if after.won:
        return _for_capturing(after)
    if len(view.legal) == 1:
        return [Why.NO_FIFTEEN(), Common.ONLY_MOVE()]
    if after.penalty:
        return [Why.PAYS_PENALTY(points=after.penalty)]
    return [Why.WAITS() if after.could_capture else Why.NO_FIFTEEN(), *_for_laying(view, after)]


def fault(observation: Observation, best: Action, played: Action) -> Claim | None:
    if not (isinstance(best, PlayOrTake) and isinstance(played, PlayOrTake)):
        return None
    better, worse = _Outcome(observation.view, best), _Outcome(observation.view, played)
    if worse.penalty > better.penalty:
        return Fault.PENALTY(points=worse.penalty)
    if better.is_escoba and not worse.is_escoba:
        return Fault.NO_ESCOBA()
    if worse.escobas > better.escobas:
        return Fault.LEFT_ESCOBA(count=worse.escobas, unseen=len(worse.unseen))
    if left := without(_prizes(worse.table), *better.table):
        return Fault.LEFT_PRIZES(cards=left)
    if len(worse.won) < len(better.won):
        return Fault.TOOK_FEWER(count=len(worse.won)) if worse.won else Fault.TOOK_NOTHING()
    if worse.fifteens > better.fifteens:
        return Fault.LEFT_FIFTEENS(count=worse.fifteens, unseen=len(worse.unseen))
    return Common.WORTH_KEEPING(card=played.card) if played.card != best.card else None


def _for_capturing(after: _Outcome) -> list[Claim]:
    claims = [Why.ESCOBA()] if after.is_escoba else []
    if SEVEN_OF_OROS in after.won:
        claims.append(Why.SEVEN_OF_OROS())
    elif prizes := _prizes(after.won):
        claims.append(Why.PRIZES(count=len(after.won), cards=prizes))
    elif not claims:
        claims.append(Why.CARDS(count=len(after.won)))
    if after.table and after.is_last:
        claims.append(Why.LAST_CAPTURE())
    elif after.table and after.unseen and not after.escobas:
        claims.append(Why.LEAVES_NO_ESCOBA() if after.fifteens else Why.LEAVES_NO_FIFTEEN())
    return claims


def _for_laying(view: View, after: _Outcome) -> list[Claim]:
    if not after.fifteens:
        return [Why.LEAVES_NO_FIFTEEN()]
    lays = [each for each in view.legal if isinstance(each, PlayOrTake) and not each.take]
    others = [_Outcome(view, each) for each in lays]
    odds = {"count": after.fifteens, "unseen": len(after.unseen)}
    if not after.escobas and any(each.escobas for each in others):
        return [Why.LEAVES_NO_ESCOBA()]
    fifteens = [each.fifteens for each in others]
    if after.fifteens == min(fifteens) < max(fifteens):
        return [Why.LEAVES_FEWEST(**odds)]
    if prizes := _prizes(after.hand):
        return [Common.KEEPS(cards=prizes)]
    if card := next(filter(after.captures_with, after.hand), None):
        return [Why.SETS_UP(card=card)]
    return [Why.LEAVES_FIFTEENS(**odds) if after.escobas else Why.LEAVES_NO_ESCOBA()]


def _prizes(cards: Cards) -> Cards:
    return in_order(card for card in cards if suit(card) == "o" or number(card) == 7)
