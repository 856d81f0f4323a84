"""Every way in which a script with unseen cards can go.

A step is played with those cards unknown. When a rule looks at one, the step is played again for
each card that it could be. Guesses that lead to the same events go on as one, with the card
unknown again. That can add runs that no deal would give, but never loses one.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from domain.events import Event
from domain.language import Refusal
from domain.referee.refusals import Unsettled
from domain.referee.steps import ScriptRun, Step, WrittenRound
from domain.referee.unseen_cards import Guess, LookedAtError, UnseenCards

# Enough for every three cards that one hand of Truco can be.
MOST_TRIES = 10_000
# A try late in a long script costs more, as its run is longer to copy and to compare.
STEPS_IN_A_TRY = 50


@dataclass(frozen=True)
class _Position:
    """Steps that have been played, the guess that they rest on, and what was tried from there."""

    steps: tuple[Step, ...]
    guess: Guess
    tried: set[Hashable] = field(default_factory=set)


class Search:
    def __init__(self, written: WrittenRound) -> None:
        self._cards = UnseenCards(written.game, written.before_deal, written.deal)
        self._written, self._playing = written, replace(written, game=self._cards.game)
        self._pending: list[tuple[_Position, Guess]] = [(_Position((), {}), {})]
        hands = () if written.game.hand_order_matters else written.deal.hands
        self._hand_of = {card: seat for seat, hand in enumerate(hands) for card in hand}

    def runs(self, tries: Iterator[int]) -> Iterator[ScriptRun | Refusal]:
        """Yield every possible run, ending with a refusal if the tries run out."""
        looked_from: Sequence[Step] | None = None
        while self._pending:
            position, guess = self._pending.pop()
            cost = 1 + len(position.steps) // STEPS_IN_A_TRY
            if looked_from is not None and len([*islice(tries, cost)]) < cost:
                yield self._written.unsettled_after(looked_from, Unsettled.TOO_MANY_WAYS)
                return
            try:
                if run := self._try(position, guess):
                    yield run
            except LookedAtError as looked:
                looked_from = position.steps
                self._guess_each(position, guess, looked.placeholder)

    def _try(self, position: _Position, guess: Guess) -> ScriptRun | None:
        """Play one step, and give the run if that ends it."""
        cards, written, steps = self._cards, self._written, position.steps
        cards.guess = guess
        if len(steps) > len(written.moves):
            return ScriptRun(written, steps)
        if written.game.judge_deal(written.before_deal, cards.guessed(written.deal)):
            return None
        if isinstance(events := self._playing.decide(steps), Refusal):
            return ScriptRun(written, steps, cards.explained(events))
        events = [cards.shown(event) for event in events]
        outcome = str([(event.type, event.__dict__) for event in events])
        if outcome in position.tried:
            return None
        try:
            self._queue_next_step(position, position.guess, events)
            position.tried.add(outcome)
        except LookedAtError:
            self._queue_next_step(position, guess, events)
        return None

    def _queue_next_step(self, position: _Position, guess: Guess, events: Sequence[Event]) -> None:
        self._cards.guess = guess
        steps = (*position.steps, self._playing.step(position.steps, events))
        self._pending.append((_Position(steps, guess), guess))

    def _guess_each(self, position: _Position, guess: Guess, placeholder: str) -> None:
        # Guesses that differ only in the order of a hand are one guess.
        placed = frozenset((self._hand_of.get(each, each), card) for each, card in guess.items())
        place, taken = self._hand_of.get(placeholder, placeholder), set(guess.values())
        for card in self._cards.unlisted:
            if card not in taken and (key := placed | {(place, card)}) not in position.tried:
                position.tried.add(key)
                self._pending.append((position, {**guess, placeholder: card}))
