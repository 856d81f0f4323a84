"""The score sheet of a round of Truco. It holds only what was said or shown."""

from collections.abc import Iterator, Sequence

from domain.events import PointsScored
from domain.games.truco.envido import count_of
from domain.games.truco.messages import Scored
from domain.games.truco.moves import CONTEST_OF
from domain.games.truco.round import TrucoMatch
from domain.language import Rule
from domain.tally import Tally, given_for


class Category(Rule):
    FLOR = "Flor", "Flor"
    ENVIDO = "Envido", "Envido"
    TRICKS = "Tricks", "Bazas"


def tally(match: TrucoMatch, scored: Sequence[PointsScored]) -> Iterator[Tally]:
    def best(counts: dict[int, int]) -> list[int | None]:
        return [
            max((count for seat, count in counts.items() if match.side(seat) == side), default=None)
            for side in range(match.sides)
        ]

    def for_calls_of(contest: str) -> list[PointsScored]:
        calls = [call for call, its in CONTEST_OF.items() if its == contest]
        return [each for each in scored if each.facts.get("call") in calls]

    now = match.round
    for_flor = [*for_calls_of("flor"), *given_for(scored, Scored.ONLY_FLOR, Scored.FURTHER_FLORES)]
    for_envido = [*for_calls_of("envido"), *given_for(scored, Scored.REAL_ENVIDO)]
    if now.flores:
        counts = {seat: count_of(now.dealt[seat]) for seat in now.flores}
        yield Tally(Category.FLOR, best(counts), for_flor)
    declared = {said.seat: said.count for said in now.declarations if said.count is not None}
    yield Tally(Category.ENVIDO, best(declared), for_envido)
    takers = [match.side(trick.winner) for trick in now.tricks if trick.winner is not None]
    rest = [each for each in scored if each not in for_flor + for_envido]
    yield Tally(Category.TRICKS, [takers.count(side) for side in range(match.sides)], rest)
