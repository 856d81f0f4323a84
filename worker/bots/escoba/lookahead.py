"""Choosing a play by the network, and with two seats by the reply to it and the play after."""

from dataclasses import dataclass
from statistics import fmean

import numpy as np

from worker.bots.escoba.bits import TOP_VALUE, size, suits_of, value_of
from worker.bots.escoba.features import features
from worker.bots.escoba.inference import MOST_CAPTURES, weigh_play
from worker.bots.escoba.network import WEIGHTS, points_to_come
from worker.bots.escoba.opponent_model import propensity
from worker.bots.escoba.plays import Play, after, plays_in, plays_of
from worker.bots.escoba.position import Position, Rules, face_down, unseen_by
from worker.bots.network import Network

NETWORK = Network.load(WEIGHTS, "margins")

# Only plays within this many points of the best are searched further.
CLOSE_MARGIN = 0.15
MOST_CANDIDATES, MOST_REPLIES, MOST_ON_TABLE = 3, 12, 8
MIN_REPLY_CHANCE = 0.03
# The lookahead guesses at the reply, so the network's direct value keeps some weight.
LOOKAHEAD_WEIGHT = 0.7


@dataclass(frozen=True)
class Lookahead:
    rules: Rules
    # The chance that the rivals are greedy rather than wary.
    greed: float

    def best_play(self, position: Position, odds: list[list[float]]) -> Play:
        """The play after which the side can expect to win the round by the most points."""
        merits = self._merits(position, odds)
        # Plays of the very same merit differ only in a suit that does not matter.
        distinct = {merit: play for play, merit in merits.items()}
        best = sorted(distinct, reverse=True)[:MOST_CANDIDATES]
        close = [distinct[merit] for merit in best if merit > best[0] - CLOSE_MARGIN]
        if len(close) == 1 or not self._can_look_ahead(position):
            return close[0]
        return max(
            close,
            key=lambda play: (
                (1 - LOOKAHEAD_WEIGHT) * merits[play]
                + LOOKAHEAD_WEIGHT * self._lookahead_value(position, odds, play)
            ),
        )

    def _can_look_ahead(self, position: Position) -> bool:
        has_another_card = size(position.hands[position.due]) > 1
        return self.rules.seats == 2 and has_another_card and size(position.table) <= MOST_ON_TABLE

    def _merits(self, position: Position, odds: list[list[float]]) -> dict[Play, float]:
        rules, seat = self.rules, position.due
        plays = plays_in(rules, position, MOST_CAPTURES)
        rows = np.array(
            [features(rules, after(rules, position, play), seat, odds) for play in plays],
            np.float32,
        )
        to_come = points_to_come(NETWORK, rows, self.greed).tolist()
        return {play: play.points + more for play, more in zip(plays, to_come, strict=True)}

    def _lookahead_value(self, position: Position, odds: list[list[float]], play: Play) -> float:
        """The mean, over the likely replies, of the merit of the best play that would follow."""
        left = after(self.rules, position, play)
        chances = likely_replies(self.rules, left, odds[left.due], self.greed)
        likeliest = sorted(chances, key=lambda reply: -chances[reply])[:MOST_REPLIES]
        replies = [reply for reply in likeliest if chances[reply] > MIN_REPLY_CHANCE] or likeliest
        merits = [self._merit_after(left, odds, reply) for reply in replies]
        return play.points + fmean(merits, [chances[reply] for reply in replies])

    def _merit_after(self, position: Position, odds: list[list[float]], reply: Play) -> float:
        hands, odds = position.hands.copy(), [each.copy() for each in odds]
        # The rival's cards are placeholders, one of which is replaced by the card that it plays.
        if not hands[position.due] >> reply.card & 1:
            hands[position.due] = hands[position.due] & hands[position.due] - 1 | 1 << reply.card
        unseen = face_down(self.rules, position)
        weigh_play(self.rules, odds[position.due], position.table, *reply[:2], unseen, self.greed)
        replied = after(self.rules, position._replace(hands=hands), reply)
        return max(self._merits(replied, odds).values()) - reply.points


def likely_replies(
    rules: Rules, position: Position, odds: list[float], greed: float
) -> dict[Play, float]:
    """The chance of each play by the seat that is due, as the other of two seats sees it."""
    viewer, held = 1 - position.due, size(position.hands[position.due])
    unseen = unseen_by(rules, position, viewer)
    copies = _distinct_cards(unseen)
    # Any card may be the one held, and one that can capture is taken to do so.
    each_alone = rules._replace(card_must_capture=True, hand_must_capture=False, penalty=0)
    plays = plays_of(each_alone, sum(1 << card for card in copies), position.table, MOST_CAPTURES)
    outstanding = face_down(rules, position)
    styles = np.array([propensity(rules, position.table, outstanding, *play[:2]) for play in plays])
    is_of_card = np.equal.outer(list(copies), [play.card for play in plays])
    holds = np.array([odds[value_of(card)] * count for card, count in copies.items()])
    holds /= holds.sum()
    chances = np.zeros(len(plays))
    for share, weights in zip((greed, 1 - greed), styles.T, strict=True):
        by_card = is_of_card @ weights
        # An axis for each card of the hand, drawn as if the others had no bearing on it.
        whole_hand = sum(np.ix_(*[by_card] * held))
        per_weight = held / whole_hand
        for _ in range(held - 1):
            per_weight = per_weight @ holds
        chances += share * weights * (holds * per_weight @ is_of_card)
    return dict(zip(plays, chances.tolist(), strict=True))


def _distinct_cards(cards: int) -> dict[int, int]:
    """Each oro, and one card to stand for the others of its value, with how many they are."""
    copies = {}
    for value in range(1, TOP_VALUE + 1):
        suits, oro = suits_of(cards, value), 4 * (value - 1)
        if suits & 1:
            copies[oro] = 1
        if others := [suit for suit in (1, 2, 3) if suits >> suit & 1]:
            copies[oro + others[value % len(others)]] = len(others)
    return copies
