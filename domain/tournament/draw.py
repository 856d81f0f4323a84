"""The draw, and the fixtures that follow from it. docs/client/tournaments.md states both."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeAlias

from domain.chance import FairChance

# Where one side of a knockout match comes from: a seed, counted from 0, or a match's winner.
Source: TypeAlias = int | str


def drawn_order(secret: bytes, tournament: str, entropies: Mapping[str, str]) -> tuple[str, ...]:
    chance = FairChance(secret, tournament, tuple(entropies.values()))
    return chance.shuffled(tuple(entropies), "draw")


def match_id(round: int, number: int) -> str:
    return f"{round}-{number}"


def all_play_all(entries: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    """Yield each round's pairs, by the circle method. Of an odd number, one rests each round."""
    circle: list[str | None] = [*entries, *[None] * (len(entries) % 2)]
    for round in range(len(circle) - 1):
        pairs = zip(circle[: len(circle) // 2], reversed(circle), strict=False)
        yield [(b, a) if round % 2 else (a, b) for a, b in pairs if a and b]
        circle.insert(1, circle.pop())


def bracket(seeds: int, groups: int, first_round: int) -> Iterator[list[tuple[Source, Source]]]:
    """Yield each round's matches. The best seeds have the byes, which are no matches."""
    line = [0]
    while len(line) < seeds:
        line = [each for seed in line for each in (seed, 2 * len(line) - 1 - seed)]
    if groups > 1:
        _part_group_rivals(line, seeds, groups)
    sources: list[Source | None] = [seed if seed < seeds else None for seed in line]
    while len(sources) > 1:
        pairs, sources = zip(sources[::2], sources[1::2], strict=True), []
        matches: list[tuple[Source, Source]] = []
        for one, other in pairs:
            if one is None or other is None:
                sources.append(one)
            else:
                matches.append((one, other))
                sources.append(match_id(first_round, len(matches)))
        yield matches
        first_round += 1


def _part_group_rivals(line: list[int], seeds: int, groups: int) -> None:
    """Swap lower seeds, so that two of one group do not meet again in the first round."""
    lower = [at for at in range(1, len(line), 2) if line[at] < seeds]
    for at in lower:
        group = line[at] % groups
        if line[at - 1] % groups != group:
            continue
        others = [n for n in lower if group not in (line[n] % groups, line[n - 1] % groups)]
        if others:
            _, swap = min((abs(line[n] - line[at]), n) for n in others)
            line[at], line[swap] = line[swap], line[at]
