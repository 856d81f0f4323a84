"""Who in a queue plays with whom."""

from collections.abc import Iterator, Mapping, Sequence

from service.store.profile import Profile
from service.store.seek import Seek

# How far a rating may be from that of the group's oldest seek, and what each second of its wait
# adds. A new player's first game moves its rating by about 3.
FIRST_GAP = 3
GAP_A_SECOND = 0.5


def groups(
    queue: Sequence[Seek], profiles: Mapping[str, Profile], now: int
) -> Iterator[list[Seek]]:
    """Fill tables from a queue that is in order. A seek that fits nobody holds up no other."""
    # A player's later seeks wait behind its first, so it never meets itself.
    firsts: dict[str, Seek] = {}
    for seek in queue:
        firsts.setdefault(seek.player or seek.id, seek)
    left = {seek.id: seek for seek in firsts.values()}
    for seek in firsts.values():
        if seek.id in left and (group := _group_around(seek, [*left.values()], profiles, now)):
            for each in group:
                del left[each.id]
            yield group


def _group_around(
    first: Seek, queue: Sequence[Seek], profiles: Mapping[str, Profile], now: int
) -> list[Seek] | None:
    def gap(other: Seek) -> float:
        return abs(other.rating - first.rating)

    def blocks(one: Seek, other: Seek) -> bool:
        return one.player is not None and other.player in profiles[one.player].blocks

    widest = FIRST_GAP + GAP_A_SECOND * max(now - first.since, 0) / 1000
    group = [first]
    for other in sorted((each for each in queue if gap(each) <= widest), key=gap):
        if not any(each is other or blocks(each, other) or blocks(other, each) for each in group):
            group.append(other)
        if len(group) == first.terms.seats:
            return group
    return None
