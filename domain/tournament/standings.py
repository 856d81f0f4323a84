"""The order of the entries: by wins, difference, points, the matches between them, and the draw."""

from collections.abc import Callable, Mapping, Sequence
from itertools import groupby

from domain.tournament.state import Tally, Tournament


def overall(state: Tournament) -> list[str]:
    """Whoever went further in the knockout comes first, and a disqualified entry last."""
    reached = dict.fromkeys(state.seeds, 1)
    for match in state.knockout():
        reached |= dict.fromkeys(match.entries, match.round)
        reached[match.winner] = match.round + 1
    ranked = _ranked(state.order, state.tallies, lambda entry: reached.get(entry, 0))
    return _disqualified_last(state, ranked)


def of_group(state: Tournament, group: Sequence[str]) -> list[str]:
    return _disqualified_last(state, _ranked(group, state.group_tallies))


def qualifiers(state: Tournament) -> tuple[str | None, ...]:
    """List the knockout's seeds. An entry that left before it began gives way to the next."""
    by_group = [
        [
            e
            for e in _ranked(group, state.group_tallies)
            if state.entries[e].is_in or e in state.seeds
        ]
        for group in state.groups
    ]
    places = range(state.terms.advance)
    return tuple(each[at] if at < len(each) else None for at in places for each in by_group)


def champion(state: Tournament) -> str | None:
    """Name the winner once every match is decided. With no match won, there is none."""
    first, final = overall(state)[0], state.rounds[-1][0]
    if state.entries[first].status == "disqualified":
        return None
    if final.group:
        return first if state.tallies[first].beaten else None
    # The final's winner may be disqualified while a dispute holds it, which leaves its rival first.
    return first if final.winner and first in final.entries else None


def _ranked(
    drawn: Sequence[str], tallies: Mapping[str, Tally], lead: Callable[[str], int] = lambda _: 0
) -> list[str]:
    """Sorting is stable, so entries that are level in all else stay as they were drawn."""

    def figures(entry: str) -> tuple[int, ...]:
        tally = tallies[entry]
        difference = tally.points_for - tally.points_against
        return lead(entry), len(tally.beaten), difference, tally.points_for

    ranked: list[str] = []
    for _, each in groupby(sorted(drawn, key=figures, reverse=True), figures):
        level = dict.fromkeys(each, 0)
        for entry in level if len(level) > 1 else ():
            level[entry] = sum(rival in level for rival in tallies[entry].beaten)
        ranked += sorted(level, key=level.__getitem__, reverse=True)
    return ranked


def _disqualified_last(state: Tournament, ranked: Sequence[str]) -> list[str]:
    return sorted(ranked, key=lambda entry: state.entries[entry].status == "disqualified")
