"""The rules of play again, on `bits`: the legal plays, and the position that each leaves."""

from typing import NamedTuple

from domain.games.escoba.fifteen import FIFTEEN
from worker.bots.escoba.bits import WORTH, members, size, value_of
from worker.bots.escoba.position import Position, Rules


class Group(NamedTuple):
    """Table cards that some card could take together."""

    cards: int
    total: int
    worth: float


class Play(NamedTuple):
    card: int
    take: int
    points: int


def groups_on(table: int, most: int) -> list[Group]:
    """The empty group, and up to `most` for each total: those with the richest cards."""
    groups, found = [Group(0, 0, 0.0)], [0] * FIFTEEN
    for card in members(table):
        for index in range(len(groups)):
            cards, total, worth = groups[index]
            total += value_of(card)
            if total < FIFTEEN and found[total] < most:
                found[total] += 1
                groups.append(Group(cards | 1 << card, total, worth + WORTH[card]))
    return groups


def is_escoba(rules: Rules, table: int, take: int) -> bool:
    return take != 0 and take == table and (not rules.sweep_of_four or size(take) == 4)


def plays_in(rules: Rules, position: Position, most: int) -> list[Play]:
    return plays_of(rules, position.hands[position.due], position.table, most)


def plays_of(rules: Rules, cards: int, table: int, most: int) -> list[Play]:
    """The legal plays, with up to `most` captures for each card."""
    hand, groups = members(cards), groups_on(table, most)
    plays, able = [], 0
    for card in hand:
        for group in groups:
            if group.total + value_of(card) == FIFTEEN:
                able |= 1 << card
                escoba = is_escoba(rules, table, group.cards)
                plays.append(Play(card, group.cards, int(escoba)))
    for card in hand:
        if not (
            (able and rules.hand_must_capture) or (able >> card & 1 and rules.card_must_capture)
        ):
            plays.append(Play(card, 0, -rules.penalty if able else 0))
    return plays


def after(rules: Rules, position: Position, play: Play) -> Position:
    """The position that a play leaves, before any more cards are dealt."""
    hands, piles, points = position.hands.copy(), position.piles.copy(), position.points.copy()
    side, card = position.due % rules.sides, 1 << play.card
    hands[position.due] ^= card
    points[side] += play.points
    if play.take:
        piles[side] |= card | play.take
        table, last_capturer = position.table ^ play.take, side
    else:
        table, last_capturer = position.table | card, position.last_capturer
    due = position.first
    for places in range(rules.seats, 0, -1):
        if hands[(position.due + places) % rules.seats]:
            due = (position.due + places) % rules.seats
    return Position(
        hands, piles, points, table, position.stock_size, due, position.first, last_capturer
    )
