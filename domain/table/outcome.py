"""Who won a table. At a rated one or a tournament's, leaving or stalling forfeits the game."""

from typing import NamedTuple

from domain.table.state import Table


class Outcome(NamedTuple):
    winners: tuple[int, ...]
    forfeited: tuple[int, ...] = ()


def outcome(table: Table) -> Outcome:
    """Every view, listing, result and rating takes its winners from here."""
    match = table.match
    may_forfeit = table.charter.is_competitive and not table.remedy
    if not may_forfeit or table.closing not in ("finished", "idle"):
        return Outcome(match.winners)
    present = {match.side(number) for number, seat in enumerate(table.seats) if not seat.left}
    # The last side at the table need not play on against the bots of those who left.
    if table.closing == "idle" and len(present) > 1:
        to_act = table.game.to_act(match)
        present -= {match.side(seat) for seat in to_act if not table.seats[seat].bot}
    if not (forfeited := tuple(side for side in range(match.sides) if side not in present)):
        return Outcome(match.winners)
    best = max((match.scores[side] for side in present), default=None)
    leaders = tuple(side for side in sorted(present) if match.scores[side] == best)
    return Outcome(tuple(side for side in match.winners if side in present) or leaders, forfeited)
