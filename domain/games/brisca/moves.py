"""La Brisca's actions, events, refusals and reasons for points."""

from typing import Literal

from domain.actions import Action
from domain.cards import Card, TypedCard
from domain.events import Event, Fact, Move, Public
from domain.language import Phrase, Rule


class Exchange(Action):
    """Give this card for the turned card."""

    type: Literal["exchange"] = "exchange"
    card: TypedCard


class TrumpExchanged(Move, Public):
    type = "trump_exchanged"
    phrase = Phrase(
        "{seat:Seat} exchanges {card:card} for {taken:card}",
        "{seat:Seat} cambia {card:card} por {taken:card}",
    )
    restarts_clock = False
    card: Card
    taken: Card

    def action(self) -> Exchange:
        return Exchange(card=self.card)


class TrickTaken(Public):
    """`points` are the trick's card points."""

    type = "trick_taken"
    phrase = Phrase(
        "{seat:Seat} takes the trick, worth {points}", "{seat:Seat} gana la baza, que vale {points}"
    )
    seat: int
    points: int


class StockDrawnSeen(Fact):
    """`cards` holds the viewer's own and the turned card, and null for every other."""

    type = "stock_drawn"
    phrase = Phrase("Everyone draws a card", "Cada cual roba una carta")
    cards: tuple[Card | None, ...]


class StockDrawn(Event):
    """`cards` are by seat. On the last draw, `turned_to` is the seat that gets the turned card."""

    type, phrase, seen_as = StockDrawnSeen.type, StockDrawnSeen.phrase, StockDrawnSeen
    by_chance = True
    cards: tuple[Card, ...]
    turned_to: int | None

    def seen_by(self, viewer: int | None) -> StockDrawnSeen:
        known = (viewer, self.turned_to)
        return StockDrawnSeen(
            cards=tuple([card if seat in known else None for seat, card in enumerate(self.cards)])
        )


ONE_OF = {
    "o": Phrase("an oro", "un oro"),
    "c": Phrase("a copa", "una copa"),
    "e": Phrase("an espada", "una espada"),
    "b": Phrase("a basto", "un basto"),
}


class Refused(Rule):
    MUST_FOLLOW_SUIT = (
        "You hold {led:suit}: play {one:phrase} or a trump",
        "Tienes {led:suit}: juega {one:phrase} o un triunfo",
    )
    NO_EXCHANGE = (
        "The turned card cannot be exchanged at this table",
        "En esta mesa no se puede cambiar la carta de muestra",
    )
    EXCHANGE_NEEDS_TRICK = (
        "You may exchange only after you have taken a trick yourself",
        "Solo puedes cambiar la muestra si tú ya has ganado una baza",
    )
    TRUMP_DRAWN = "The turned card has been drawn", "La carta de muestra ya se ha robado"
    WRONG_EXCHANGE = (
        "You cannot exchange {card:card} for {turned:card}: the 7 of trumps takes a card above"
        " the 7, and the 2 of trumps takes the 7, 6, 5 or 4",
        "No puedes cambiar {card:card} por {turned:card}: el 7 de triunfo se cambia por una carta"
        " mayor que el 7, y el 2 de triunfo por el 7, 6, 5 o 4",
    )


class Scored(Rule):
    MOST_CARD_POINTS = (
        "Most card points ({count}) for {side:side}",
        "Mayoría de tantos ({count}) para {side:side}",
    )
    CARD_POINTS = "Card points for {side:side}", "Tantos para {side:side}"
    BRISCA = (
        "Brisca (the ace of trumps) for {side:side}",
        "Brisca (el as de triunfo) para {side:side}",
    )
    BAZA = "Baza (every trick) for {side:side}", "Todas las bazas para {side:side}"
