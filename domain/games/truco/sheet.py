"""The score sheet of a round of Truco. It holds only what was said or shown."""

from collections.abc import Iterator, Sequence

from domain.events import PointsScored
from domain.games.truco import duels
from domain.games.truco.envido import count_of
from domain.games.truco.messages import Scored
from domain.games.truco.moves import CONTEST_OF
from domain.games.truco.round import Round, TrucoMatch
from domain.language import Rule
from domain.tally import Tally, given_for


class Category(Rule):
    FLOR = "Flor", "Flor"
    ENVIDO = "Envido", "Envido"
    TRICKS = "Tricks", "Bazas"
    DUEL_1 = "Duel 1 (tricks)", "Duelo 1 (bazas)"
    DUEL_2 = "Duel 2 (tricks)", "Duelo 2 (bazas)"
    DUEL_3 = "Duel 3 (tricks)", "Duelo 3 (bazas)"


def tally(match: TrucoMatch, scored: Sequence[PointsScored]) -> Iterator[Tally]:
    return _by_duel(match, scored) if match.round.duel else _by_contest(match, scored)


def _by_duel(match: TrucoMatch, scored: Sequence[PointsScored]) -> Iterator[Tally]:
    """A line for each duel. Its figure is the tricks taken, and its points include the envido."""
    awards, rounds = iter(scored), (*match.round.earlier_duels, match.round)
    for number, (now, duel) in enumerate(zip(rounds, duels.so_far(match), strict=True), start=1):
        paid: list[PointsScored] = []
        while sum(each.points for each in paid) < sum(duel.points):
            paid.append(next(awards))
        yield Tally(Category[f"DUEL_{number}"], _tricks_taken(match, now), paid)


def _by_contest(match: TrucoMatch, scored: Sequence[PointsScored]) -> Iterator[Tally]:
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
    rest = [each for each in scored if each not in for_flor + for_envido]
    yield Tally(Category.TRICKS, _tricks_taken(match, now), rest)


def _tricks_taken(match: TrucoMatch, now: Round) -> list[int]:
    takers = [match.side(trick.winner) for trick in now.tricks if trick.winner is not None]
    return [takers.count(side) for side in range(match.sides)]
