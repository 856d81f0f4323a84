"""Every way in which a script can go, line by line.

A line is played with the unseen cards unknown. When a rule asks about them, it is played again
for each answer. A way in which the line is refused is dropped, and what the others have in common
is learnt. So the ways that are left always cover just the deals that allow every line so far.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from typing import NamedTuple

from domain.cards import Cards
from domain.claims import Said
from domain.events import PointsScored, Public
from domain.language import Refusal
from domain.looks import LookedAtError
from domain.referee.lines import Line, WrittenClaim, WrittenMove
from domain.referee.refusals import Instead, not_as_written
from domain.referee.steps import Step, WrittenRound
from domain.referee.tries import OutOfTriesError, Tries
from domain.referee.unseen_cards import ForkError, UnseenCards, explained, with_cards
from domain.referee.unseen_knowledge import BIT, Knowledge, merged
from domain.table.refusals import Refused


@dataclass(frozen=True)
class Way:
    last: Step
    known: Knowledge
    # Whether it also stands for ways that differ only in secrets, such as a missed capture.
    is_blurred: bool = False


class Outcome(NamedTuple):
    known: Knowledge
    # A claim that holds leaves the step as it was.
    result: Step | Refusal


class Search:
    """A `line` of None is the deal."""

    def __init__(self, written: WrittenRound, tries: Tries) -> None:
        self._cards = UnseenCards(written.game, written.before_deal, written.deal, tries)
        self._written, self._tries = replace(written, game=self._cards.game), tries
        self.start = Way(Step(None, (), written.before_deal), self._cards.known)

    def advance(self, ways: Sequence[Way], line: Line | None) -> tuple[list[Way], list[Refusal]]:
        """The ways that are left after the line, and why it is refused in the others."""
        self._tries.spend(len(ways) - 1)
        alike: dict[object, list[Way]] = {}
        refusals: list[Refusal] = []
        for way in ways:
            for reading, known in self.starts(way, line):
                outcomes = list(self.outcomes(way.last, known, reading))
                refusals += [each for _, each in outcomes if isinstance(each, Refusal)]
                for after in _ways_on(way, known, outcomes):
                    key = (way.last, _told(after.last.events), str(after.known.placed))
                    alike.setdefault((key, after.is_blurred), []).append(after)
        left = [
            replace(group[0], known=known)
            for group in alike.values()
            for known in merged([each.known for each in group])
        ]
        return left, refusals

    def assuming(self, claims: Sequence[WrittenClaim]) -> list[Way]:
        """The ways to start in which these claims about the deal hold, up to one that cannot."""
        written, start = self._written, self.start
        match = reduce(written.game.evolve, written.opening(), written.before_deal)
        ways = [replace(start, last=start.last.then(None, written.opening(), match))]
        for claim in claims:
            if not (left := self.advance(ways, claim)[0]):
                break
            ways = left
        return [replace(way, last=start.last) for way in ways]

    def pile(self, last: Step, line: Line) -> Cards:
        """Where the cards that the line shows must lie."""
        if line.seat is None or not 0 <= line.seat < last.match.seats:
            return ()
        if not isinstance(line, WrittenClaim):
            return self._written.game.hands(last.match)[line.seat]
        return self._cards.stand_ins(line.claim.pile(_said(last, line))) if line.claim.pile else ()

    def may_hold(self, way: Way, line: Line) -> bool:
        """Whether the line's cards could be its seat's, but for what earlier moves imply."""
        has_room = bool(way.known.open_in(self.pile(way.last, line)))
        return has_room and all(BIT[card] & way.known.unplaced for card in line.cards)

    def starts(self, way: Way, line: Line | None) -> Iterator[tuple[Line | None, Knowledge]]:
        """Each reading of the line, with each way to find the cards that it shows."""
        if line is None:
            yield line, way.known
            return
        readings: Iterator[Line] = line.readings()
        for number, reading in enumerate(readings):
            self._tries.spend(number > 0)
            cases, pile = [way.known], self.pile(way.last, reading)
            for card in reading.cards:
                cases = [new for old in cases for new in self._cards.showing(old, pile, card)]
                self._tries.spend(len(cases) - 1)
            yield from ((reading, known) for known in cases)

    def outcomes(self, last: Step, known: Knowledge, line: Line | None) -> Iterator[Outcome]:
        pending = [known]
        while pending:
            self._cards.known = known = pending.pop()
            try:
                result = self._play(last, line)
            except LookedAtError as looked:
                pending += self._cards.each_card(looked.placeholder)
            except ForkError as fork:
                pending += reversed(fork.cases)
            else:
                yield Outcome(known, result)
            self._tries.spend(bool(pending))

    def _play(self, last: Step, line: Line | None) -> Step | Refusal:
        written, known, seats = self._written, self._cards.known, last.match.seats
        is_too_late = isinstance(line, WrittenMove) and last.match.over
        if line and line.seat is not None and not 0 <= line.seat < seats and not is_too_late:
            return Refused.NO_SUCH_SEAT(seat=line.seat, last=seats - 1)
        if isinstance(line, WrittenClaim):
            instead = line.claim.check(_said(last, line)) or self._not_there(last, line)
            return not_as_written(explained(instead, self._cards.card_for)) if instead else last
        events = written.decide(last, line) if line else written.begin()
        if isinstance(events, Refusal):
            return explained(events, known.card_at)
        shown = [with_cards(e, known.card_at) if isinstance(e, Public) else e for e in events]
        return last.then(line, shown, reduce(written.game.evolve, events, last.match))

    def _not_there(self, last: Step, claim: WrittenClaim) -> Refusal | None:
        pile = self.pile(last, claim)
        absent = next((card for card in claim.cards if card not in pile), None)
        return Instead.NOT_THEIRS(seat=claim.seat, card=absent) if absent else None


def _said(last: Step, claim: WrittenClaim) -> Said[object]:
    events = last.events if claim.seat is None else last.latest[claim.seat]
    return Said(
        last.match, claim.seat, events, last.events, claim.fields, claim.counted, last.match_before
    )


def _ways_on(way: Way, known: Knowledge, outcomes: Sequence[Outcome]) -> list[Way]:
    ways = [Way(step, case, way.is_blurred) for case, step in outcomes if isinstance(step, Step)]
    events = (event for each in ways if each.last is not way.last for event in each.last.events)
    if way.is_blurred and any(isinstance(event, PointsScored) for event in events):
        # The secrets would now count, and they were too many to keep apart.
        raise OutOfTriesError
    # Where no answer is refused or makes any difference to an onlooker, nothing is learnt.
    is_open = 1 < len(outcomes) == len(ways) and all(w.known.placed == known.placed for w in ways)
    if is_open and len({_told([e.seen_by(None) for e in w.last.events]) for w in ways}) == 1:
        has_secrets = len({_told(each.last.events) for each in ways}) > 1
        return [Way(ways[0].last, known, way.is_blurred or has_secrets)]
    return ways


def _told(events: Sequence[object]) -> str:
    return str([(type(event), event.__dict__) for event in events])
