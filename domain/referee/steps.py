"""A script that has been read, and the steps in which it is played."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from domain.actions import Action
from domain.cards import Cards, without
from domain.events import CardsDealt, Event, Move, RoundStarted
from domain.game import AnyGame, AnyMatch, AnyScene, Illegal
from domain.language import LANGUAGES, Phrase, Refusal, Translator
from domain.referee.lines import Line, WrittenMove
from domain.referee.refusals import Instead, not_as_written
from domain.referee.script import Script
from domain.referee.speakers import Speakers


@dataclass(frozen=True, slots=True, eq=False)
class Step:
    """A move, or with None the deal, with all that followed and the match as it was left."""

    move: WrittenMove | None
    events: Sequence[Event]
    match: AnyMatch
    before: "Step | None" = field(default=None, repr=False)
    # How many of the script's `shuffles` have been used.
    shuffles: int = 0
    # By seat, the events of its last move, or else of the deal.
    latest: tuple[Sequence[Event], ...] = ()

    @property
    def match_before(self) -> AnyMatch:
        return (self.before or self).match

    def then(self, move: WrittenMove | None, events: Sequence[Event], match: AnyMatch) -> "Step":
        latest = tuple(
            self.latest[seat] if move and seat != move.seat else events
            for seat in range(match.seats)
        )
        return Step(move, events, match, self, self.shuffles + is_shuffle(events[0]), latest)

    def so_far(self) -> list["Step"]:
        """From the deal to this one."""
        steps, step = [], self
        while step.before:
            steps.append(step)
            step = step.before
        return steps[::-1]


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
    lines: Sequence[Line]
    speakers: Speakers
    # The players by seat, if it was their moves that seated them.
    seated: tuple[str, ...] = ()

    def opening(self) -> Sequence[Event]:
        """The deal, without what the table does about it."""
        match = self.before_deal
        return RoundStarted(round=match.round_number + 1, dealer=match.dealer), self.deal

    def begin(self) -> Sequence[Event]:
        match = self.before_deal
        events = self.game.begin_round(match, match.dealer, self.deal)
        duel = self.game.first_duel(match) if self.script.duels else None
        return [*events, duel] if duel else events

    def decide(self, last: Step, move: WrittenMove) -> Sequence[Event] | Refusal:
        match, used = last.match, last.shuffles
        if match.over:
            return Illegal.GAME_OVER() if match.over == "game" else Illegal.ROUND_OVER()
        if not isinstance(action := move.action, Action):
            return action
        action = move.completes(match, action) if move.completes else action
        order = self.script.shuffles[used] if used < len(self.script.shuffles) else ()
        events = self.game.decide(match, move.seat, action, _WrittenChance(order))
        if isinstance(events, Refusal):
            return events
        return self._misstated(move.stated, events[0]) or events

    def _misstated(self, said: Mapping[str, object], event: Event) -> Refusal | None:
        """Refuse a move whose words differ from its event, as `accepts the truco` for an envido."""
        for name, stated in said.items():
            actual = getattr(event, name, stated)
            if isinstance(actual, int) and isinstance(stated, str):
                agrees = name == "seat" or actual in self.speakers.mentioned(stated)
            else:
                agrees = isinstance(stated, tuple) or actual == stated
            if not agrees:
                told = (Translator(each, self.script.names) for each in LANGUAGES)
                sentence = Phrase(*[event.seen_by(None).tell(each) for each in told])
                return not_as_written(Instead.THIS(sentence=sentence))
        return None


def is_shuffle(event: Event) -> bool:
    return isinstance(event, Move) and event.by_chance


@dataclass(frozen=True, slots=True)
class ScriptRun:
    written: WrittenRound
    steps: Sequence[Step]
    # The line after the last step that breaks a rule or is untrue, and why.
    illegal_move: tuple[Line, Refusal] | None = None
    # Whether the round can have gone in only one way, so that the steps' hands are the real ones.
    is_one_way: bool = True

    @property
    def game(self) -> AnyGame:
        return self.written.game

    @property
    def script(self) -> Script:
        return self.written.script

    @property
    def match(self) -> AnyMatch:
        return self.steps[-1].match

    @property
    def to_act(self) -> tuple[int, ...]:
        # A table may hold a vote between rounds, but a script is one round.
        return () if self.match.over else tuple(sorted(self.game.to_act(self.match)))

    def naming(self, translator: Translator) -> Translator:
        return Translator(translator.language, self.script.names, self.match.sides)

    def scene(self, step: Step) -> AnyScene | None:
        """As at a table, only sentences with names have one."""
        return self.game.scene(step.match_before, step.events) if self.script.names else None
