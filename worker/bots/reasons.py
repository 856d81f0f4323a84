"""Why a move is good or bad, as claims that can each be checked against the rules."""

from collections.abc import Mapping
from typing import NamedTuple

from domain.language import PhraseEnum


class Ground(PhraseEnum):
    """A clause. None says "you", since a review is also read by those who did not make the move."""

    def __call__(self, **facts: object) -> "Claim":
        return Claim(self, facts)


class Claim(NamedTuple):
    ground: Ground
    facts: Mapping[str, object]


class Common(Ground):
    ONLY_MOVE = "there is no other move to make", "no hay otra jugada posible"
    KEEPS = "this keeps {cards:cards} for later", "esta jugada guarda {cards:cards} para después"
    WORTH_KEEPING = "{card:card} was the card to keep", "convenía guardar {card:card}"
