"""A table's rules and the state of its round, with every set of cards as `bits`."""

from typing import NamedTuple

NOBODY = -1


class Rules(NamedTuple):
    seats: int
    sides: int
    deck: int
    card_must_capture: bool
    hand_must_capture: bool
    penalty: int
    sweep_of_four: bool
    setenta: bool
    fournier: bool


class Position(NamedTuple):
    hands: list[int]
    # By side. `points` are this round's escobas, less its penalties.
    piles: list[int]
    points: list[int]
    table: int
    stock_size: int
    due: int
    # The seat that plays first after each deal, and the side that captured last.
    first: int
    last_capturer: int


def unseen_by(rules: Rules, position: Position, seat: int) -> int:
    seen = position.hands[seat] | position.table
    for pile in position.piles:
        seen |= pile
    return (1 << rules.deck) - 1 & ~seen


def face_down(rules: Rules, position: Position) -> int:
    """The cards in the stock and in every hand."""
    return unseen_by(rules, position, 0) | position.hands[0]
