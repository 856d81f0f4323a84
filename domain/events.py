"""What every event is, and the events that all games share."""

import builtins
from abc import abstractmethod
from typing import ClassVar, Self, final

from domain.actions import Action, Play
from domain.cards import Card, Cards, Hands
from domain.language import Phrase, Translator
from domain.model import Model


class Fact(Model):
    """An event as some viewer knows it."""

    type: ClassVar[str]
    phrase: ClassVar[Phrase]
    # Replaces `phrase` where seats have names, as people count from 1, and programs from 0.
    named_phrase: ClassVar[Phrase | None] = None

    def tell(self, translator: Translator) -> str:
        phrase = self.named_phrase if translator.names else None
        return translator.say(phrase or self.phrase, self.__dict__)


class Event(Fact):
    """Something that happened. Its `type` and fields are stored for ever."""

    version: ClassVar[int] = 1
    # What `seen_by` returns, where that is not the event itself.
    seen_as: ClassVar[builtins.type[Fact] | None] = None
    # Whether chance, rather than a rule, decides what it holds.
    by_chance: ClassVar[bool] = False
    # Whether the time for a turn starts again with it.
    restarts_clock: ClassVar[bool] = False

    @abstractmethod
    def seen_by(self, viewer: int | None) -> Fact:
        """As much of this as a seat, or with None a spectator, may know while the game is on."""


class Public(Event):
    """An event with nothing to hide."""

    @final
    def seen_by(self, viewer: int | None) -> Self:
        return self


class SeatEvent(Event):
    """An event that is a seat's own doing. All others are the table's."""

    seat: int


class Move(SeatEvent):
    """An action in the past tense."""

    advances_turn: ClassVar[bool] = True
    restarts_clock = True

    @abstractmethod
    def action(self) -> Action: ...

    def public_action(self) -> Action:
        """As much of the action as a spectator may know while the game is on."""
        return self.action()

    def keeps_hand(self) -> bool:
        """Whether it changes nothing, and so only tells the bots to go on."""
        return False


class SeatCard(Model):
    seat: int
    card: Card


class RoundStarted(Public):
    type = "round_started"
    by_chance = True
    restarts_clock = True
    phrase = Phrase("Round {round}: {dealer:seat} deals", "Mano {round}: reparte {dealer:seat}")
    round: int
    dealer: int


class CardsDealtSeen(Fact):
    """`hands` holds the viewer's own, and null for every other."""

    type = "cards_dealt"
    phrase = Phrase("The cards are dealt", "Se reparten las cartas")
    hands: tuple[Cards | None, ...]
    hand_sizes: tuple[int, ...]
    face_up: Cards
    stock_size: int

    def tell(self, translator: Translator) -> str:
        return _tell_deal(translator, self.face_up)


class CardsDealt(Event):
    """`face_up` is Brisca's turned card or Escoba's table. `stock` is in drawing order."""

    type = CardsDealtSeen.type
    seen_as = CardsDealtSeen
    by_chance = True
    hands: Hands
    face_up: Cards = ()
    stock: Cards = ()

    def seen_by(self, viewer: int | None) -> CardsDealtSeen:
        return CardsDealtSeen(
            hands=tuple(hand if seat == viewer else None for seat, hand in enumerate(self.hands)),
            hand_sizes=tuple(map(len, self.hands)),
            face_up=self.face_up,
            stock_size=len(self.stock),
        )

    def tell(self, translator: Translator) -> str:
        return _tell_deal(translator, self.face_up)


_DEALT_FACE_UP = Phrase(
    "The cards are dealt, with {cards:cards} face up",
    "Se reparten las cartas, con {cards:cards} boca arriba",
)


def _tell_deal(translator: Translator, face_up: Cards) -> str:
    return translator.say(_DEALT_FACE_UP if face_up else CardsDealtSeen.phrase, {"cards": face_up})


class CardPlayed(Move, Public):
    type = "card_played"
    phrase = Phrase("{seat:Seat} plays {card:card}", "{seat:Seat} juega {card:card}")
    card: Card

    def action(self) -> Play:
        return Play(card=self.card)


class PointsScored(Public):
    """`reason` is the code of the rule that gave the points, and `facts` what it was applied to."""

    type = "points_scored"
    side: int
    points: int
    reason: str
    facts: dict[str, int | str]


class RoundEnded(Public):
    type = "round_ended"
    phrase = Phrase(
        "Round {round} ends with the scores at {scores:list}",
        "Termina la mano {round} con el marcador en {scores:list}",
    )
    round: int
    scores: tuple[int, ...]


class GameEnded(Public):
    type = "game_ended"
    winners: tuple[int, ...]
    reason: str


SHARED_EVENTS = (RoundStarted, CardsDealt, CardPlayed, PointsScored, RoundEnded, GameEnded)
