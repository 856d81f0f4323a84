"""Truco's actions and events."""

from typing import Annotated, Literal

from domain.actions import Action
from domain.cards import Cards
from domain.events import Move, Public
from domain.language import Phrase, Translator
from domain.model import AsTyped

CallName = Literal[
    "truco",
    "retruco",
    "vale_cuatro",
    "envido",
    "real_envido",
    "falta_envido",
    "flor",
    "contraflor",
    "contraflor_al_resto",
]
Contest = Literal["truco", "envido", "flor"]

# Each contest's calls, from low to high.
CALLS: dict[Contest, tuple[CallName, ...]] = {
    "truco": ("truco", "retruco", "vale_cuatro"),
    "envido": ("envido", "real_envido", "falta_envido"),
    "flor": ("flor", "contraflor", "contraflor_al_resto"),
}
CONTEST_OF = {call: contest for contest, calls in CALLS.items() for call in calls}


class Call(Action):
    """Make a call, or raise the one that waits."""

    type: Literal["call"] = "call"
    call: Annotated[CallName, AsTyped]


class Accept(Action):
    """Quiero."""

    type: Literal["accept"] = "accept"


class Decline(Action):
    """No quiero."""

    type: Literal["decline"] = "decline"


class Fold(Action):
    """Leave the round: irse al mazo."""

    type: Literal["fold"] = "fold"


class Called(Move, Public):
    type = "called"
    phrase = Phrase("{seat:Seat} calls {call:name}", "{seat:Seat} canta {call:name}")
    call: CallName

    def action(self) -> Call:
        return Call(call=self.call)


class Accepted(Move, Public):
    type = "accepted"
    phrase = Phrase(
        "{seat:Seat} accepts the {call:name}", "{seat:Seat} dice «quiero» al canto de {call:name}"
    )
    call: CallName

    def action(self) -> Accept:
        return Accept()


class Declined(Move, Public):
    type = "declined"
    phrase = Phrase(
        "{seat:Seat} declines the {call:name}",
        "{seat:Seat} dice «no quiero» al canto de {call:name}",
    )
    call: CallName

    def action(self) -> Decline:
        return Decline()


class Folded(Move, Public):
    type = "folded"
    phrase = Phrase("{seat:Seat} folds", "{seat:Seat} se va al mazo")

    def action(self) -> Fold:
        return Fold()


_PARDA = Phrase("The trick is a parda", "La baza es parda")


class TrickDecided(Public):
    """`winner` is the seat that took the trick, or null for a parda."""

    type = "trick_decided"
    phrase = Phrase("{winner:Seat} takes the trick", "{winner:Seat} gana la baza")
    winner: int | None

    def tell(self, translator: Translator) -> str:
        return translator.say(_PARDA, {}) if self.winner is None else super().tell(translator)


_SON_BUENAS = Phrase("{seat:Seat} says son buenas", "{seat:Seat} dice «son buenas»")


class CountDeclared(Public):
    """An envido count, or null for *son buenas*."""

    type = "count_declared"
    phrase = Phrase("{seat:Seat} declares {count}", "{seat:Seat} canta {count}")
    seat: int
    count: int | None

    def tell(self, translator: Translator) -> str:
        return translator.say(_SON_BUENAS if self.count is None else self.phrase, self.__dict__)


class FlorAnnounced(Public):
    type = "flor_announced"
    phrase = Phrase("{seat:Seat} has flor", "{seat:Seat} tiene flor")
    seat: int


class CardsShown(Public):
    """The cards that prove a flor or the winning envido count."""

    type = "cards_shown"
    phrase = Phrase(
        "{seat:Seat} shows {cards:cards} to prove the {contest}",
        "{seat:Seat} muestra {cards:cards} para probar su {contest}",
    )
    seat: int
    cards: Cards
    contest: Literal["envido", "flor"]
