"""A round played again move for move, from a deck in which one viewer's unseen cards swap places.

Which cards are unseen is worked out from where they truly lay, never from a view, so a view
that leaks a card does not excuse it from the swap. The signs of other sides are changed too.
"""

from dataclasses import dataclass
from typing import get_args
from unittest.mock import patch

from domain.chance import FairChance
from domain.events import Move, RoundStarted
from domain.games.truco.moves import Sign, Signal, SignMade
from domain.language import LANGUAGES, Refusal, Translator
from domain.table.commands import Act, command_for_event
from domain.table.decide import decide
from domain.table.state import evolve
from domain.table.view import view
from tests.quick.domain.properties.card_locations import CARD_LOCATIONS
from tests.quick.domain.properties.generators import conceivable_actions

SIGNS = get_args(Sign)
ANOTHER_SIGN = dict(zip(SIGNS, SIGNS[1:] + SIGNS[:1], strict=True))


@dataclass(frozen=True)
class RoundPrefix:
    """A sample's commits from the deal of one round to `last`, as one viewer follows them."""

    sample: object
    round: int
    last: int
    viewer: int | None

    def unseen(self):
        game = self.sample.game
        cards = set(game.deck(self.sample.states[0].match))
        for at, event, match in self.sample.steps:
            if at > self.last:
                break
            if match.round_number == self.round and not isinstance(event, RoundStarted):
                cards -= set(CARD_LOCATIONS[game.name].face_up(match.round))
                cards -= set(() if self.viewer is None else game.hands(match)[self.viewer])
        return sorted(cards)

    def replay(self, swaps):
        """Each commit and the table after it; None if the swaps make some move illegal."""
        sample, first, deal = self.sample, self.sample.deals[self.round], f"deck/{self.round}"

        class Swapped(FairChance):
            def shuffled(self, cards, purpose):
                deck = super().shuffled(cards, purpose)
                return tuple(swaps.get(card, card) for card in deck) if purpose == deal else deck

        table, steps = sample.states[first - 1], []
        with patch("domain.table.decide.FairChance", Swapped):
            for real in sample.commits[first : self.last + 1]:
                move = real.events[0]
                command = command_for_event(move)
                if swaps and isinstance(move, SignMade) and not self._is_with(move.seat):
                    command = Act(move.seat, Signal(sign=ANOTHER_SIGN[move.sign]))
                commit = decide(table, command, real.actor, real.at, sample.secret)
                if isinstance(commit, Refusal):
                    return None
                table = evolve(table, commit)
                steps.append((commit, table))
        return steps

    def swapped_pair(self, rng):
        """The real replay, and one with unseen cards swapped; None if no swap fits the play."""
        unseen, real = self.unseen(), self.replay({})
        # The more that has been played or announced, the fewer cards are free to move.
        for size in (len(unseen), len(unseen), 4, 2, 2, 2):
            if 2 <= size <= len(unseen):
                moved = rng.sample(unseen, size)
                swapped = self.replay(dict(zip(moved, moved[1:] + moved[:1], strict=True)))
                if swapped and self._announced(swapped) == self._announced(real):
                    assert swapped != real, "The swap did not reach the deal"
                    return real, swapped
        return None

    def differences(self, real, swapped, rng):
        """The names of the ways in which the viewer can tell the two replays apart."""
        table = real[-1][1]
        tries = [] if self.viewer is None else conceivable_actions(table, self.viewer, rng, most=8)
        one, other = self._observed(real, tries), self._observed(swapped, tries)
        return {way for way in one if one[way] != other[way]}

    def _is_with(self, seat):
        match = self.sample.states[0].match
        return self.viewer is not None and match.side(self.viewer) == match.side(seat)

    def _announced(self, steps):
        announces = CARD_LOCATIONS[self.sample.game.name].announces
        return [[event for event in commit.events if announces(event)] for commit, _ in steps]

    def _observed(self, steps, tries):
        game, last = self.sample.game, steps[-1][1]
        views = [view(table, self.viewer).model_dump() for _, table in steps]
        facts = [event.seen_by(self.viewer) for commit, _ in steps for event in commit.events]
        moves = [commit.events[0] for commit, _ in steps if isinstance(commit.events[0], Move)]
        outcomes = [self.sample.decide(last, self.viewer, action) for action in tries]
        return {
            "legal": [seen.pop("legal") for seen in views],
            "views": views,
            "events": facts,
            "moves": [move.public_action() for move in moves if self.viewer is None],
            "event counts": [len(commit.events) for commit, _ in steps],
            "sentences": [
                game.tell(fact, Translator(each)) for fact in facts for each in LANGUAGES
            ],
            "refusals": [each if isinstance(each, Refusal) else None for each in outcomes],
        }


def leaks(samples, positions):
    """The ways in which hidden cards showed, and the number of pairs that were compared."""
    found, compared, rng = set(), 0, samples[0].rng("twins")
    # A flor can win a short game as it is dealt.
    played = [sample for sample in samples if any(state.to_act for state in sample.states)]
    for sample in rng.choices(played, k=positions):
        (at,) = sample.positions(1, rng)
        before = sample.states[at]
        for viewer in (None, rng.randrange(len(before.seats)), before.to_act[0]):
            # One commit further, so as to take in the ends of rounds and of the game.
            prefix = RoundPrefix(sample, before.match.round_number, at + 1, viewer)
            if pair := prefix.swapped_pair(rng):
                found |= prefix.differences(*pair, rng)
                compared += 1
    return found, compared
