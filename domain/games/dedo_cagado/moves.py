"""Dedo Cagado's actions, events, refusals and reasons for points."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from domain.actions import Action
from domain.cards import Card, Cards, TypedCard, in_order
from domain.events import Fact, Move, Public
from domain.language import Phrase, Rule, Translator
from domain.model import Whole

_HAND_KEPT = Phrase("{seat:Seat} keeps their hand as it is", "{seat:Seat} deja su mano como está")


class Draw(Action):
    """Draw blind from the nearest seat on the right that holds cards."""

    type: Literal["draw"] = "draw"
    position: Whole


class Discard(Action):
    """Lay down one pair, in or out of turn."""

    any_time = True
    type: Literal["discard"] = "discard"
    cards: Annotated[
        tuple[TypedCard, ...], Field(min_length=2, max_length=2), AfterValidator(in_order)
    ]


class MoveCard(Action):
    """Move one card within the hand. `to` is where it ends up.

    A card moved to its own position tells bots that wait for a discard to go on.
    """

    any_time = True
    type: Literal["move"] = "move"
    origin: Whole = Field(alias="from")
    to: Whole


class Shuffle(Action):
    """Shuffle the hand out of everyone else's sight."""

    any_time = True
    type: Literal["shuffle"] = "shuffle"


class Aside(Move):
    """A move that may be made at any time, and leaves the turn where it is."""

    advances_turn = False
    restarts_clock = False


class CardDrawnSeen(Fact):
    """`card` is null for all but the two seats."""

    type = "card_drawn"
    phrase = Phrase(
        "{seat:Seat} draws the card at position {position} of {source:seat}'s hand",
        "{seat:Seat} roba la carta en la posición {position} de la mano de {source:seat}",
    )
    named_phrase = Phrase(
        "{seat:Seat} draws {source:seat}'s {position:ordinal} card",
        "{seat:Seat} roba la {position:ordinal} carta de {source:seat}",
    )
    seat: int
    source: int
    position: int
    card: Card | None


class CardDrawn(Move):
    type, phrase, seen_as = CardDrawnSeen.type, CardDrawnSeen.phrase, CardDrawnSeen
    named_phrase = CardDrawnSeen.named_phrase
    source: int
    position: int
    card: Card

    def action(self) -> Draw:
        return Draw(position=self.position)

    def seen_by(self, viewer: int | None) -> CardDrawnSeen:
        card = self.card if viewer in (self.seat, self.source) else None
        return CardDrawnSeen(seat=self.seat, source=self.source, position=self.position, card=card)


class PairDiscarded(Aside, Public):
    """`positions` are where the two cards lay, from left to right."""

    type = "pair_discarded"
    phrase = Phrase("{seat:Seat} discards {cards:cards}", "{seat:Seat} descarta {cards:cards}")
    cards: Cards
    positions: tuple[int, ...]

    def action(self) -> Discard:
        return Discard(cards=self.cards)


class PairLaidDown(Public):
    """The table discards a pair for a seat."""

    type = "pair_laid_down"
    phrase = Phrase(
        "The table lays down {cards:cards} for {seat:seat}",
        "La mesa descarta {cards:cards} de la mano de {seat:seat}",
    )
    seat: int
    cards: Cards
    positions: tuple[int, ...]


class CardMoved(Aside, Public):
    type = "card_moved"
    phrase = Phrase(
        "{seat:Seat} moves a card from position {origin} to {to}",
        "{seat:Seat} mueve una carta de la posición {origin} a la {to}",
    )
    named_phrase = Phrase(
        "{seat:Seat} moves their {origin:ordinal} card to be the {to:ordinal}",
        "{seat:Seat} pasa su {origin:ordinal} carta a la {to:ordinal} posición",
    )
    origin: int
    to: int

    def action(self) -> MoveCard:
        return MoveCard.model_validate({"from": self.origin, "to": self.to})

    def keeps_hand(self) -> bool:
        return self.origin == self.to

    def tell(self, translator: Translator) -> str:
        if self.keeps_hand():
            return translator.say(_HAND_KEPT, self.__dict__)
        return super().tell(translator)


class HandShuffledSeen(Fact):
    """`hand`, the new order, is null for all but its holder."""

    type = "hand_shuffled"
    phrase = Phrase("{seat:Seat} shuffles their hand", "{seat:Seat} baraja su mano")
    seat: int
    hand: Cards | None


class HandShuffled(Aside):
    type, phrase, seen_as = HandShuffledSeen.type, HandShuffledSeen.phrase, HandShuffledSeen
    by_chance = True
    hand: Cards

    def action(self) -> Shuffle:
        return Shuffle()

    def seen_by(self, viewer: int | None) -> HandShuffledSeen:
        return HandShuffledSeen(seat=self.seat, hand=self.hand if viewer == self.seat else None)


class SeatSafe(Public):
    type = "seat_safe"
    phrase = Phrase("{seat:Seat} has no cards left", "{seat:Seat} se queda sin cartas")
    seat: int


class TurnPassed(Public):
    type = "turn_passed"
    restarts_clock = True
    phrase = Phrase("{seat:Seat} is to draw", "Es el turno de {seat:seat}")
    seat: int


class OddCardShown(Public):
    type = "odd_card_shown"
    phrase = Phrase(
        "{seat:Seat} is left with {card:card} and is the Dedo Cagado",
        "{seat:Seat} se queda con {card:card} y es el Dedo Cagado",
    )
    seat: int
    card: Card


class Refused(Rule):
    ALREADY_SAFE = (
        "You hold no cards and take no further part",
        "No tienes cartas y ya no juegas",
    )
    NO_SUCH_POSITION = (
        "There is no card at position {position}: that hand runs from 0 to {last}",
        "No hay carta en la posición {position}: esa mano va de 0 a {last}",
    )
    NOT_A_PAIR = (
        "A pair is two different cards of one number",
        "Una pareja son dos cartas distintas del mismo número",
    )
    DISCARDS_ARE_AUTOMATIC = (
        "At this table pairs are discarded for you",
        "En esta mesa las parejas se descartan solas",
    )
    TOO_MANY_REORDERINGS = (
        "You may move or shuffle only {limit} times between two draws",
        "Solo puedes mover cartas o barajar {limit} veces entre dos robos",
    )
    UNPAIRED_CARDS = (
        "The cards that are not listed count as discarded, but {cards:cards} cannot be paired off",
        "Las cartas que no figuran cuentan como descartadas, pero no hay pareja para {cards:cards}",
    )
    ODD_UNSEEN = (
        "The cards that are not listed pair off, so the number of unseen cards must be even",
        "Las cartas que no figuran se emparejan, así que las no vistas deben ser un número par",
    )


class Scored(Rule):
    SAFE = "With no cards left, {side:side} is safe", "Sin cartas, {side:side} queda a salvo"
