from dataclasses import dataclass
from functools import reduce
from random import Random

from domain.chance import FairChance
from domain.game import AnyGame, AnyMatch
from domain.language import Refusal


@dataclass
class Position:
    """The real match, with the seat that is to move."""

    game: AnyGame
    match: AnyMatch
    seat: int
    rng: Random

    @property
    def side(self):
        return self.match.side(self.seat)

    @property
    def hand(self):
        return self.match.round.hands[self.seat]

    @property
    def legal(self):
        return self.game.legal(self.match, self.seat)

    def after(self, action, match=None, seat=None):
        """The events of a move and the match that they leave, here unless told otherwise."""
        match, seat = match or self.match, self.seat if seat is None else seat
        events = self.game.decide(match, seat, action, FairChance(b"", "", ()))
        assert not isinstance(events, Refusal), events
        return events, reduce(self.game.evolve, events, match)


def first(events, kind):
    return next((event for event in events if isinstance(event, kind)), None)
