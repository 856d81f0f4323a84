"""What one game does to its players' ratings."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from openskill.models import BradleyTerryFull, PlackettLuce

from service.queries.results import Result
from service.store.profile import Placing, Rating

# With more sides, Plackett-Luce would give joint winners less than the side behind them. With two
# the models differ only in rounding, and this one keeps the figures of 1.1.0 to the last digit.
_TWO_SIDES, _MORE_SIDES = PlackettLuce(), BradleyTerryFull()
UNRATED = Rating.of(_TWO_SIDES.mu, _TWO_SIDES.sigma, games=0, wins=0)


def placings(result: Result) -> list[Placing]:
    """Rank the winners first, those who forfeited last, and otherwise by score."""
    keys = [
        (side not in result.winners, side in result.forfeited, -score)
        for side, score in enumerate(result.scores)
    ]
    places = [sorted(keys).index(key) if result.winners else None for key in keys]
    return [
        Placing(seat.player, seat.side, places[seat.side], seat.side in result.winners)
        for seat in result.seats
        if seat.player
    ]


def ratings_after(
    before: Sequence[Rating], placed: Sequence[Placing], repeats: Sequence[int]
) -> list[Rating]:
    """`repeats` has, for each pair of rivals, the number of their recent games together."""
    after = list(before)
    places = {each.side: float(each.place) for each in placed if each.place is not None}
    if len(places) < 2:
        return after
    sides = [
        [n for n, each in enumerate(placed) if each.side == side and each.place is not None]
        for side in places
    ]
    model: Any = _TWO_SIDES if len(sides) == 2 else _MORE_SIDES
    teams = [[model.rating(before[n].mu, before[n].sigma) for n in side] for side in sides]
    # A month's games between two rivals weigh about 1.6 in all. All the players share one weight,
    # or a worse place could gain more than a better one.
    weight = fmean(1 / (count + 1) ** 2 for count in repeats)
    for side, team in zip(sides, model.rate(teams, ranks=[*places.values()]), strict=True):
        for n, new in zip(side, team, strict=True):
            old = before[n]
            mu = weight * new.mu + (1 - weight) * old.mu
            sigma = weight * new.sigma + (1 - weight) * old.sigma
            after[n] = Rating.of(mu, sigma, old.games + 1, old.wins + placed[n].has_won)
    return after
