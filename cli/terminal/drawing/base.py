"""The base class and helpers of every game's drawing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from rich.text import Text

from cli.terminal.common import printable
from domain.cards import Card, Cards, suit
from domain.events import Fact, SeatCard
from domain.language import Language, Phrase, Translator
from domain.names import labels
from domain.referee.sentences import GETS
from domain.table.view import View

Row = tuple[Phrase | str, Text | str]

ON_THE_TABLE = Phrase("On the table", "En la mesa")
STOCK = Phrase("Stock", "Mazo")

_SUIT_STYLES = {"o": "bold yellow", "c": "bold red", "e": "bold cyan", "b": "bold green"}
_YOUR_HAND = Phrase("Your hand", "Tu mano")


@dataclass(frozen=True)
class DrawContext:
    """A view and a language. `is_player` is false in a replay."""

    view: View
    language: Language
    is_player: bool = False
    # The time until the view's deadline. It is None in a replay.
    seconds_left: float | None = None

    @cached_property
    def names(self) -> tuple[str, ...]:
        seats = self.view.seats
        return tuple(map(printable, labels([seat.name for seat in seats], seats, self.language)))

    def say(self, phrase: Phrase, **facts: object) -> str:
        return Translator(self.language, self.names, len(self.view.scores)).say(phrase, facts)

    def plays(self, plays: Iterable[SeatCard]) -> Text:
        return joined(Text.assemble(self.names[play.seat], " ", cards(play.card)) for play in plays)

    def by_side(self, counts: Sequence[object]) -> Text:
        sides = (" + ".join(self.names[side :: len(counts)]) for side in range(len(counts)))
        return joined(f"{side}: {count}" for side, count in zip(sides, counts, strict=True))

    def hands(self) -> Iterator[tuple[Phrase | str, Cards]]:
        """Every hand that the viewer may see, with its label."""
        state, own = self.view.state, self.view.seat
        if state.hands is not None:
            yield from zip(self.names, state.hands, strict=True)
        elif own is not None:
            yield _YOUR_HAND if self.is_player else self.names[own], state.hand

    def dealt(self, hands: Iterable[Cards | None]) -> Iterator[str]:
        for seat, hand in enumerate(hands):
            if hand:
                yield self.say(GETS, seat=seat, cards=" ".join(hand))


class Drawing:
    """The plain drawing, which suits any game. A game may override any method."""

    def board(self, context: DrawContext) -> Iterator[Row]:
        """What lies on the table. Rows with nothing in them are left out."""
        fields = context.view.state.model_dump(mode="json", exclude={"hand", "hands", "hand_sizes"})
        for name, value in fields.items():
            yield name.replace("_", " ").capitalize(), _plain_text(value)

    def hand(self, hand: Cards) -> Text:
        return cards(*hand)

    def help(self, view: View) -> Iterable[Phrase]:
        """What `help` should explain of this table's options."""
        return ()

    def private_lines(self, context: DrawContext, fact: Fact) -> Iterable[str]:
        """The cards that the viewer saw in an event, which its public sentence omits."""
        return ()


def cards(*shown: Card) -> Text:
    faces = (Text(printable(f"[{card}]"), _SUIT_STYLES.get(suit(card), "")) for card in shown)
    return Text(" ").join(faces)


def joined(items: Iterable[Text | str]) -> Text:
    return Text(", ").join(Text.assemble(item) for item in items)


def _plain_text(value: object) -> str:
    match value:
        case None:
            return ""
        case dict():
            return " ".join(f"{name} {_plain_text(each)}" for name, each in value.items())
        case list():
            return ", ".join(
                f"({_plain_text(each)})" if isinstance(each, list | dict) else _plain_text(each)
                for each in value
            )
    return str(value)
