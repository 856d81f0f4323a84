"""The lines of a round's score sheet."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.events import PointsScored
from domain.language import Rule


class Tally(NamedTuple):
    """One thing that is counted at a round's end, whether or not it gave anyone a point."""

    category: Rule
    # By side. None for a side that had nothing to count, such as no declared envido.
    figures: Sequence[int | None]
    scored: Sequence[PointsScored]


def given_for(scored: Sequence[PointsScored], *reasons: Rule) -> list[PointsScored]:
    codes = [reason.code for reason in reasons]
    return [each for each in scored if each.reason in codes]
