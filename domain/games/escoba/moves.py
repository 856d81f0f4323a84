"""La Escoba's actions, events, refusals and reasons for points."""

from typing import Literal

from pydantic import Field

from domain.actions import Action, CardSet
from domain.cards import Card, Cards, Hands, TypedCard
from domain.events import Event, Fact, Move, Public
from domain.language import Phrase, Rule


class PlayOrTake(Action):
    """Play a card to the table, or with `take` to capture cards that make 15 with it."""

    type: Literal["play"] = "play"
    card: TypedCard
    take: CardSet = Field(default=(), exclude_if=lambda take: not take)


class Continue(Action):
    """Ask for another round of an open-ended game."""

    type: Literal["continue"] = "continue"


class Stop(Action):
    """End an open-ended game."""

    type: Literal["stop"] = "stop"


class CardLaidSeen(Fact):
    """`missed` is null for all but the seat itself: it would give the hand away."""

    type = "card_laid"
    phrase = Phrase("{seat:Seat} lays down {card:card}", "{seat:Seat} deja {card:card} en la mesa")
    seat: int
    card: Card
    missed: bool | None


class CardLaid(Move):
    """`missed` says that the seat could have captured, and will pay the penalty for it."""

    type, phrase, seen_as = CardLaidSeen.type, CardLaidSeen.phrase, CardLaidSeen
    card: Card
    missed: bool

    def action(self) -> PlayOrTake:
        return PlayOrTake(card=self.card)

    def seen_by(self, viewer: int | None) -> CardLaidSeen:
        missed = self.missed if viewer == self.seat else None
        return CardLaidSeen(seat=self.seat, card=self.card, missed=missed)


class CardsCaptured(Move, Public):
    type = "cards_captured"
    phrase = Phrase(
        "{seat:Seat} plays {card:card} and takes {take:cards}",
        "{seat:Seat} juega {card:card} y recoge {take:cards}",
    )
    card: Card
    take: Cards

    def action(self) -> PlayOrTake:
        return PlayOrTake(card=self.card, take=self.take)


class OpeningTaken(Public):
    type = "opening_taken"
    phrase = Phrase(
        "{seat:Seat}, the dealer, takes the opening table: {cards:cards}",
        "{seat:Seat}, que reparte, recoge la mesa inicial: {cards:cards}",
    )
    seat: int
    cards: Cards


class EscobaMade(Public):
    type = "escoba_made"
    phrase = Phrase("Escoba for {seat:seat}", "Escoba de {seat:seat}")
    seat: int


class HandsRefilledSeen(Fact):
    """`hands` holds the viewer's own, and null for every other."""

    type = "hands_refilled"
    phrase = Phrase("More cards are dealt", "Se reparten más cartas")
    hands: tuple[Cards | None, ...]
    hand_sizes: tuple[int, ...]


class HandsRefilled(Event):
    type, phrase, seen_as = HandsRefilledSeen.type, HandsRefilledSeen.phrase, HandsRefilledSeen
    by_chance = True
    hands: Hands

    def seen_by(self, viewer: int | None) -> HandsRefilledSeen:
        return HandsRefilledSeen(
            hands=tuple(hand if seat == viewer else None for seat, hand in enumerate(self.hands)),
            hand_sizes=tuple(map(len, self.hands)),
        )


class TableCleared(Public):
    type = "table_cleared"
    phrase = Phrase(
        "{seat:Seat}, the last to capture, takes what is left: {cards:cards}",
        "{seat:Seat}, que recogió en último lugar, se lleva lo que queda: {cards:cards}",
    )
    seat: int
    cards: Cards


class Continued(Move, Public):
    type = "continued"
    phrase = Phrase("{seat:Seat} wants to continue", "{seat:Seat} quiere seguir")
    restarts_clock = False

    def action(self) -> Continue:
        return Continue()


class Stopped(Move, Public):
    type = "stopped"
    phrase = Phrase("{seat:Seat} wants to stop", "{seat:Seat} quiere parar")

    def action(self) -> Stop:
        return Stop()


class Refused(Rule):
    NOT_ON_TABLE = "{card:Card} is not on the table", "{card:Card} no está en la mesa"
    TAKEN_TWICE = "A card can be taken only once", "Cada carta solo se puede recoger una vez"
    NOT_FIFTEEN = (
        "A capture must make 15, and these cards make {total}",
        "Para recoger hay que sumar 15, y estas cartas suman {total}",
    )
    CARD_MUST_CAPTURE = (
        "A card that can capture must do so: {card:card} makes 15 with cards on the table",
        "Si la carta puede recoger, debes hacerlo: {card:card} suma 15 con cartas de la mesa",
    )
    HAND_MUST_CAPTURE = (
        "You must capture when you can: {card:card} makes 15 with cards on the table",
        "Si puedes recoger, debes hacerlo: {card:card} suma 15 con cartas de la mesa",
    )
    NO_VOTE_NOW = (
        "Continue and stop are said only between the rounds of an open-ended game",
        "Seguir o parar solo se decide entre las manos de una partida abierta",
    )
    VOTE_PENDING = (
        "The round is over: say continue or stop",
        "La mano ha terminado: di si sigues o paras",
    )


class Scored(Rule):
    ESCOBAS = "Escobas ({count}) for {side:side}", "Escobas ({count}) para {side:side}"
    MOST_CARDS = (
        "Most cards ({count}) for {side:side}",
        "Mayoría de cartas ({count}) para {side:side}",
    )
    MOST_OROS = "Most oros ({count}) for {side:side}", "Mayoría de oros ({count}) para {side:side}"
    SEVEN_OF_OROS = "The 7 of oros for {side:side}", "El siete de oros para {side:side}"
    MOST_SEVENS = (
        "Most 7s ({count}) for {side:side}",
        "Mayoría de sietes ({count}) para {side:side}",
    )
    SETENTA = "Best setenta ({count}) for {side:side}", "Mejor setenta ({count}) para {side:side}"
    ALL_OROS = "All the oros for {side:side}", "Todos los oros para {side:side}"
    ALL_SEVENS = "All four 7s for {side:side}", "Los cuatro sietes para {side:side}"
    UNDER_TEN_CARDS = (
        "A bonus for {side:side}, as the other side took fewer than 10 cards ({count})",
        "Premio para {side:side}, porque el otro bando recogió menos de 10 cartas ({count})",
    )
    MISSED_CAPTURES = (
        "Missed captures ({count}) by {seat:seat}",
        "Renuncios ({count}) de {seat:seat}",
    )


NAMED_REASONS = {
    Scored.UNDER_TEN_CARDS: Phrase(
        "A bonus for {side:side}, as {other:side} took fewer than 10 cards ({count})",
        "Premio para {side:side}, por dejar a {other:side} con menos de 10 cartas ({count})",
    )
}
