"""Truco's actions and events."""

from typing import Annotated, Literal

from domain.actions import Action
from domain.cards import Cards
from domain.events import Fact, Move, Public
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
Sign = Literal["1e", "1b", "7e", "7o", "three", "two", "false_ace", "envido", "nothing"]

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


class Signal(Action):
    """Make a sign to your partners, in or out of turn. It may be a lie."""

    any_time = True
    type: Literal["signal"] = "signal"
    sign: Annotated[Sign, AsTyped]


class HiddenSignal(Action):
    """A sign as it is listed while the game is on. It cannot be sent."""

    type: Literal["signal"] = "signal"
    sign: None = None


class Called(Move, Public):
    type = "called"
    phrase = Phrase("{seat:Seat} calls {call:name}", "{seat:Seat} canta {call:name}")
    call: CallName

    def action(self) -> Call:
        return Call(call=self.call)


class Answer(Move, Public):
    call: CallName

    @property
    def is_feminine(self) -> bool:
        return self.call == "falta_envido" or self.call in CALLS["flor"]

    def tell(self, translator: Translator) -> str:
        spanish = self.phrase.es.replace(" el ", " la ") if self.is_feminine else self.phrase.es
        return translator.say(Phrase(self.phrase.en, spanish), self.__dict__)


class Accepted(Answer):
    type = "accepted"
    phrase = Phrase("{seat:Seat} accepts the {call:name}", "{seat:Seat} quiere el {call:name}")

    def action(self) -> Accept:
        return Accept()


class Declined(Answer):
    type = "declined"
    phrase = Phrase("{seat:Seat} declines the {call:name}", "{seat:Seat} no quiere el {call:name}")

    def action(self) -> Decline:
        return Decline()


class Folded(Move, Public):
    type = "folded"
    phrase = Phrase("{seat:Seat} folds", "{seat:Seat} se va al mazo")

    def action(self) -> Fold:
        return Fold()


SIGN_MEANINGS: dict[Sign, Phrase] = {
    "1e": Phrase("the ace of espadas", "el as de espadas"),
    "1b": Phrase("the ace of bastos", "el as de bastos"),
    "7e": Phrase("the 7 of espadas", "el 7 de espadas"),
    "7o": Phrase("the 7 of oros", "el 7 de oros"),
    "three": Phrase("a 3", "un 3"),
    "two": Phrase("a 2", "un 2"),
    "false_ace": Phrase("a false ace", "un as falso"),
    "envido": Phrase("a good count", "buen envido"),
    "nothing": Phrase("nothing", "nada"),
}
_SIGNS = Phrase("{seat:Seat} signs: {sign:phrase}", "{seat:Seat} hace una seña: {sign:phrase}")


class SignMadeSeen(Fact):
    """`sign` is null for all but the seat's own side."""

    type = "sign_made"
    phrase = Phrase("{seat:Seat} makes a sign", "{seat:Seat} hace una seña")
    seat: int
    sign: Sign | None

    def tell(self, translator: Translator) -> str:
        if self.sign is None:
            return super().tell(translator)
        return translator.say(_SIGNS, {"seat": self.seat, "sign": SIGN_MEANINGS[self.sign]})


class SignMade(Move):
    type, seen_as = SignMadeSeen.type, SignMadeSeen
    phrase = _SIGNS
    advances_turn = False
    restarts_clock = False
    sign: Sign

    def action(self) -> Signal:
        return Signal(sign=self.sign)

    def public_action(self) -> HiddenSignal:
        return HiddenSignal()

    def seen_by(self, viewer: int | None) -> SignMadeSeen:
        is_own_side = viewer is not None and viewer % 2 == self.seat % 2
        return SignMadeSeen(seat=self.seat, sign=self.sign if is_own_side else None)

    def tell(self, translator: Translator) -> str:
        return self.seen_by(self.seat).tell(translator)


class DuelStarted(Public):
    """Pica-pica: these two seats play a round by themselves. `duel` is 1, 2 or 3."""

    type = "duel_started"
    phrase = Phrase(
        "Duel {duel}: {mano:seat} against {rival:seat}",
        "Duelo {duel}: {mano:seat} contra {rival:seat}",
    )
    duel: int
    mano: int
    rival: int

    @property
    def seats(self) -> tuple[int, int]:
        return self.mano, self.rival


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
