"""Many rounds of Brisca played in step: a second copy of the rules, for speed.

The last axis of every array counts the deals. A seat makes every exchange that it can.
"""

from typing import NamedTuple, Self

import numpy as np

from worker.bots.brisca import codes
from worker.bots.brisca.codes import Flags, Ints

HAND = 3
SLOTS = np.arange(HAND)[:, None]
NOBODY = -1


class Rules(NamedTuple):
    seats: int
    sides: int
    must_follow: bool = False
    exchange: bool = False
    bonuses: bool = False
    counts_card_points: bool = False


class Deals(NamedTuple):
    rules: Rules
    # In playing order from the leader, each sorted.
    hands: Ints
    # In drawing order, the turned card last.
    stock: Ints
    trick: Ints
    leader: Ints
    # By side.
    points: Ints
    # A bit for each seat that has taken a trick.
    takers: Ints
    # The side that has played the ace of trumps, which is sure to keep it.
    brisca: Ints
    # Sets of cards: those not yet played, and those that have been the turned card.
    unplayed: Ints
    shown: Ints

    @classmethod
    def dealt(cls, rules: Rules, decks: Ints) -> Self:
        """Seat 0 leads."""
        held, size = HAND * rules.seats, decks.shape[1]
        zeros = np.zeros(size, np.int64)
        return cls(
            rules,
            hands=in_order(decks[:held].reshape(rules.seats, HAND, size)),
            stock=decks[held:],
            trick=decks[:0],
            leader=zeros,
            points=np.zeros((rules.sides, size), np.int64),
            takers=zeros,
            brisca=zeros + NOBODY,
            unplayed=codes.BIT[decks].sum(0),
            shown=codes.BIT[decks[-1]],
        )

    @property
    def size(self) -> int:
        return len(self.leader)

    @property
    def place(self) -> int:
        """The place in the playing order of the seat that is due."""
        return len(self.trick)

    @property
    def hand(self) -> Ints:
        hand: Ints = self.hands[self.place]
        return hand

    @property
    def side(self) -> Ints:
        return (self.leader + self.place) % self.rules.sides

    @property
    def cards_held(self) -> int:
        return int((self.hand[:, 0] != codes.NO_CARD).sum())

    @property
    def draws_left(self) -> int:
        return len(self.stock) // self.rules.seats

    def select(self, which: Ints) -> "Deals":
        return Deals(self.rules, *(array.take(which, axis=-1) for array in self[1:]))

    def legal(self) -> Flags:
        """Which slots of the hand may be played."""
        held: Flags = self.hand != codes.NO_CARD
        if not (self.rules.must_follow and self.place):
            return held
        suits = codes.SUIT[self.hand]
        follows = suits == codes.SUIT[self.trick[0]]
        return np.where(follows.any(0), follows | (suits == codes.TRUMPS), held)

    def winning(self) -> tuple[Ints, Ints]:
        """The best card of a trick that has been led, and the place that played it."""
        best, place = self.trick[0], np.zeros(self.size, np.int64)
        for later, card in enumerate(self.trick[1:], 1):
            beats = codes.BEATS[card, best]
            best, place = np.where(beats, card, best), np.where(beats, later, place)
        return best, place

    def after(self, slots: Ints) -> "Deals":
        return self.played(slots).settled()

    def played(self, slots: Ints) -> "Deals":
        """Play the card in each of these slots, without finishing the trick."""
        card = self.hand[slots, np.arange(self.size)]
        hands = self.hands.copy()
        hands[self.place, :-1] = np.where(slots > SLOTS[:-1], self.hand[:-1], self.hand[1:])
        hands[self.place, -1] = codes.NO_CARD
        return self._replace(
            hands=hands,
            trick=np.concatenate([self.trick, card[None]]),
            brisca=np.where(card == codes.ACE_OF_TRUMPS, self.side, self.brisca),
            unplayed=self.unplayed - codes.BIT[card],
        )

    def settled(self) -> "Deals":
        """Take a full trick, draw, and make any exchange, ready for the next card."""
        deals = self._taken()._drawn() if self.place == self.rules.seats else self
        if deals.rules.exchange and deals.draws_left:
            # The 7, and then the 2 for the 7.
            return deals._exchanged()._exchanged()
        return deals

    def _taken(self) -> "Deals":
        seats, sides = self.rules.seats, self.rules.sides
        _, place = self.winning()
        taker = (self.leader + place) % seats
        hands = self.hands
        for turn in range(1, seats):
            hands = np.where(place == turn, np.roll(self.hands, -turn, axis=0), hands)
        won = (np.arange(sides)[:, None] == taker % sides) * codes.POINTS[self.trick].sum(0)
        return self._replace(
            hands=hands,
            trick=self.trick[:0],
            leader=taker,
            points=self.points + won,
            takers=self.takers | 1 << taker,
        )

    def _drawn(self) -> "Deals":
        if not self.draws_left:
            return self
        hands = self.hands.copy()
        hands[:, -1] = self.stock[: self.rules.seats]
        return self._replace(hands=in_order(hands), stock=self.stock[self.rules.seats :])

    def _exchanged(self) -> "Deals":
        turned, seat = self.stock[-1], (self.leader + self.place) % self.rules.seats
        given = (self.hand == codes.GIVEN_FOR[turned]) & (self.takers >> seat & 1 == 1)
        if not given.any():
            return self
        hands, stock = self.hands.copy(), self.stock.copy()
        hands[self.place] = np.where(given, turned, self.hand)
        stock[-1] = np.where(given.any(0), codes.GIVEN_FOR[turned], turned)
        return self._replace(
            hands=in_order(hands), stock=stock, shown=self.shown | codes.BIT[stock[-1]]
        )


def in_order(hands: Ints) -> Ints:
    """Sorted hands. For three cards this is much faster than `np.sort`."""
    low, high = hands.min(1), hands.max(1)
    return np.stack([low, hands.sum(1) - low - high, high], axis=1)
