"""What is known of the unseen cards: which have turned up, and what the others may still be."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, reduce
from itertools import combinations, count
from operator import or_
from typing import TypeAlias

from domain.cards import DECKS, STANDARD_ORDER, SUITS, Card, Cards, is_unseen, suit
from domain.referee.tries import Tries

# A set of cards is a mask of these bits.
BIT = {card: 1 << place for card, place in STANDARD_ORDER.items()}
# Placeholders of unseen cards, such as `?0`, that a rule has looked at together.
Places: TypeAlias = frozenset[str]
# The sets of cards that some places may hold.
Choices: TypeAlias = frozenset[int]

CHOICES_IN_A_TRY = 1000


def cards_in(mask: int) -> Iterator[Card]:
    while mask:
        yield DECKS[48][(mask & -mask).bit_length() - 1]
        mask &= mask - 1


@lru_cache(maxsize=16)
def _any_of(mask: int, size: int) -> Choices:
    return frozenset(map(sum, combinations([BIT[card] for card in cards_in(mask)], size)))


@dataclass(frozen=True)
class Knowledge:
    # The cards whose place is not known.
    unplaced: int
    placed: Mapping[str, Card]
    # A place that is in neither map may hold any unplaced card.
    choices: Mapping[Places, Choices]

    @classmethod
    def at_first(cls, unlisted: Cards, placeholders: Iterable[str]) -> "Knowledge":
        """A placeholder such as `?o7` is a card of which only the suit is written."""
        choices = {
            frozenset([each]): frozenset(BIT[card] for card in unlisted if suit(card) == each[1])
            for each in placeholders
            if each[1] in SUITS
        }
        return cls(sum(BIT[card] for card in unlisted), {}, choices)

    def card_at(self, place: str) -> Card:
        """The card if it is known, and otherwise its placeholder."""
        return self.placed.get(str(place), str(place))

    def open_in(self, pile: Cards) -> list[str]:
        places = dict.fromkeys(str(card) for card in pile if is_unseen(card))
        return [place for place in places if place not in self.placed]

    def mask_for(self, place: str) -> int:
        choices = self.choices.get(self._group_of(place))
        return self.unplaced if choices is None else reduce(or_, choices, 0) & self.unplaced

    def cards_for(self, place: str) -> Iterator[Card]:
        return cards_in(self.mask_for(place))

    def choices_for(self, places: Places) -> Choices | None:
        """None if there are no places, or if one of them was looked at in other company."""
        if places in self.choices:
            return self.choices[places]
        if not places or any(places & group for group in self.choices):
            return None
        return _any_of(self.unplaced, len(places))

    def narrowest(self, places: Sequence[str]) -> list[str]:
        """Of places in one hand, those worth trying for a card that comes out of it.

        If one place admits all that another does, the card is best put in the other: whatever
        that would have held can lie in the first. So the order of draws needs no search.
        """
        masks: dict[int, str] = {}
        for place in places:
            masks.setdefault(self.mask_for(place), place)
        return [
            place
            for mask, place in masks.items()
            if not any(other != mask and other & mask == other for other in masks)
        ]

    def narrowed(self, places: Places, choices: Choices) -> "Knowledge":
        return replace(self, choices={**self.choices, places: choices})

    def with_card(self, place: str, card: Card) -> "Knowledge":
        """`card` must be one of those that the place may hold."""
        bit, choices, group = BIT[card], dict(self.choices), self._group_of(place)
        before = choices.pop(group, frozenset())
        if len(group) > 1:
            choices[group - {place}] = frozenset(mask ^ bit for mask in before if mask & bit)
        return Knowledge(self.unplaced ^ bit, {**self.placed, place: card}, choices)

    def fits_a_deal(self, tries: Tries) -> bool:
        """Whether all the places can be filled at once, with no card twice."""
        groups = sorted((each for at, each in self.choices.items() if len(at) > 1), key=len)
        singles = [sum(each) for at, each in self.choices.items() if len(at) == 1]
        looked_at = count(1)

        def fill(done: int, left: int) -> bool:
            if done == len(groups):
                return _can_match([mask & left for mask in singles])
            for mask in groups[done]:
                if not next(looked_at) % CHOICES_IN_A_TRY:
                    tries.spend()
                if mask & left == mask and fill(done + 1, left ^ mask):
                    return True
            return False

        return fill(0, self.unplaced)

    def _group_of(self, place: str) -> Places:
        return next((group for group in self.choices if place in group), frozenset([place]))


def _can_match(masks: Sequence[int]) -> bool:
    """Whether each mask can be given a bit of its own, by augmenting paths."""
    owners: dict[int, int] = {}

    def give(taker: int, tried: set[int]) -> bool:
        free = masks[taker] & ~sum(owners)
        for bit in (BIT[card] for card in cards_in(free or masks[taker])):
            if bit not in tried:
                tried.add(bit)
                if free or give(owners[bit], tried):
                    owners[bit] = taker
                    return True
        return False

    return all(give(taker, set()) for taker in range(len(masks)))


def merged(cases: Sequence[Knowledge]) -> Sequence[Knowledge]:
    """Join the cases that differ in one group of places alone. All have the same `placed`."""
    for places in dict.fromkeys(group for case in cases for group in case.choices):
        alike: dict[object, list[Knowledge]] = {}
        for case in cases:
            others = frozenset(each for each in case.choices.items() if each[0] != places)
            alike.setdefault((others, places in case.choices), []).append(case)
        cases = [
            first.narrowed(places, first.choices[places].union(*[k.choices[places] for k in rest]))
            if rest and places in first.choices
            else first
            for first, *rest in alike.values()
        ]
    return cases
