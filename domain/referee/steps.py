"""A script that has been read, and the steps in which it is played."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from domain.cards import Cards, without
from domain.events import CardsDealt, Event, Move
from domain.game import AnyGame, AnyMatch, Illegal
from domain.language import LANGUAGES, Phrase, Refusal, Translator
from domain.referee.moves import WrittenMove
from domain.referee.refusals import IllegalInScript, Unsettled, needs_unseen_card
from domain.referee.script import Script
from domain.referee.speakers import Speakers
from domain.table.refusals import Refused


@dataclass(frozen=True, slots=True)
class Step:
    """A move, or with None the deal, with all that followed and the match as it was left."""

    move: WrittenMove | None
    events: Sequence[Event]
    match: AnyMatch
    # How many of the script's `shuffles` have been used.
    shuffles: int = 0


@dataclass(frozen=True, slots=True)
class _WrittenChance:
    """Chance for a script, where nothing is drawn and a shuffle comes out as written."""

    order: Cards

    def below(self, limit: int, purpose: str) -> int:
        raise ValueError(f"A script cannot settle {purpose!r}")

    def shuffled(self, cards: Cards, purpose: str) -> Cards:
        listed = [card for each in dict.fromkeys(self.order) for card in cards if card == each]
        return (*listed, *without(cards, *listed))


@dataclass(frozen=True, slots=True)
class WrittenRound:
    script: Script
    game: AnyGame
    before_deal: AnyMatch
    deal: CardsDealt
    moves: Sequence[WrittenMove]
    speakers: Speakers

    def move_after(self, steps: Sequence[Step]) -> WrittenMove | None:
        """The move that follows these steps, or None if the deal does."""
        return self.moves[len(steps) - 1] if steps else None

    def decide(self, steps: Sequence[Step]) -> Sequence[Event] | Refusal:
        """The events of the step that follows these."""
        if (move := self.move_after(steps)) is None:
            return self.game.begin_round(self.before_deal, self.before_deal.dealer, self.deal)
        match, used = steps[-1].match, steps[-1].shuffles
        if match.over:
            return Illegal.GAME_OVER() if match.over == "game" else Illegal.ROUND_OVER()
        if not 0 <= move.seat < match.seats:
            return Refused.NO_SUCH_SEAT(seat=move.seat, last=match.seats - 1)
        if isinstance(move.action, Refusal):
            return move.action
        order = self.script.shuffles[used] if used < len(self.script.shuffles) else ()
        events = self.game.decide(match, move.seat, move.action, _WrittenChance(order))
        return events if isinstance(events, Refusal) else self._misstated(move, events[0]) or events

    def step(self, steps: Sequence[Step], events: Sequence[Event]) -> Step:
        match, used = (steps[-1].match, steps[-1].shuffles) if steps else (self.before_deal, 0)
        after = reduce(self.game.evolve, events, match)
        return Step(self.move_after(steps), events, after, used + is_shuffle(events[0]))

    def unsettled_after(self, steps: Sequence[Step], why: Unsettled) -> Refusal:
        move = self.move_after(steps)
        return needs_unseen_card(why, move.number, move.text) if move else needs_unseen_card(why)

    def _misstated(self, move: WrittenMove, event: Event) -> Refusal | None:
        """Refuse a move whose words differ from its event, as `accepts the truco` for an envido."""
        for name, stated in move.stated.items():
            actual = getattr(event, name, stated)
            if isinstance(actual, int) and isinstance(stated, str):
                agrees = name == "seat" or actual in self.speakers.mentioned(stated)
            else:
                agrees = isinstance(stated, tuple) or actual == stated
            if not agrees:
                told = (Translator(each, self.script.names) for each in LANGUAGES)
                sentence = Phrase(*[event.seen_by(None).tell(each) for each in told])
                return IllegalInScript.NOT_AS_WRITTEN(sentence=sentence)
        return None


def is_shuffle(event: Event) -> bool:
    return isinstance(event, Move) and event.by_chance


@dataclass(frozen=True, slots=True)
class ScriptRun:
    written: WrittenRound
    steps: Sequence[Step]
    # Why the move after the last step is illegal, if it is.
    refusal: Refusal | None = None

    @property
    def game(self) -> AnyGame:
        return self.written.game

    @property
    def script(self) -> Script:
        return self.written.script

    @property
    def illegal_move(self) -> tuple[WrittenMove, Refusal] | None:
        return (self.written.moves[len(self.steps) - 1], self.refusal) if self.refusal else None

    @property
    def match(self) -> AnyMatch:
        return self.steps[-1].match

    @property
    def to_act(self) -> tuple[int, ...]:
        # A table may hold a vote between rounds, but a script is one round.
        return () if self.match.over else tuple(sorted(self.game.to_act(self.match)))

    def naming(self, translator: Translator) -> Translator:
        return Translator(translator.language, self.script.names, self.match.sides)
