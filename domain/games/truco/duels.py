"""Pica-pica: which rounds are three duels, who fights each, and what each has paid."""

from itertools import chain

from domain.games.truco.moves import DuelStarted
from domain.games.truco.round import Duel, Round, TrucoMatch

DUELS = 3
DUEL_FALTA = 6
# There are duels from when the leader has this many points until it needs no more than this many.
MARGIN = 5


def are_due(match: TrucoMatch) -> bool:
    """Whether the round that is dealt after this one is of duels."""
    is_mid_game = MARGIN <= max(match.scores) < match.options.target - MARGIN
    return match.options.pica_pica and is_mid_game and not match.round.duel


def start(match: TrucoMatch, number: int) -> DuelStarted:
    mano = (match.dealer + number) % match.seats
    return DuelStarted(duel=number, mano=mano, rival=(mano + DUELS) % match.seats)


def so_far(match: TrucoMatch) -> tuple[Duel, ...]:
    """In a round of duels: those that have begun, with what everybody knows of each."""
    rounds = (*match.round.earlier_duels, match.round)
    ends = [*(each.scores_before for each in rounds[1:]), match.scores]
    return tuple(_summary(each, end) for each, end in zip(rounds, ends, strict=True))


def _summary(now: Round, scores: tuple[int, ...]) -> Duel:
    assert now.duel
    return Duel(
        seats=now.duel.seats,
        plays=(*chain.from_iterable(trick.plays for trick in now.tricks), *now.trick),
        points=tuple(end - start for start, end in zip(now.scores_before, scores, strict=True)),
    )
