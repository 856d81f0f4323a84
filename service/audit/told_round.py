"""One round in words, for a finding or a look."""

from collections.abc import Iterable, Iterator
from importlib.metadata import version
from itertools import takewhile
from typing import NamedTuple

from domain.events import RoundEnded
from domain.language import Translator
from domain.table.chain import HashedCommit
from domain.table.state import Table
from domain.table.view import Viewer
from service.queries.narration import Point, ToldEvent, ToldMove, events_in, moves_in, rounds_in
from service.queries.scenes import Scenes

# Another release may word the same round otherwise.
RELEASE = version("tapete")


class RoundInWords(NamedTuple):
    moves: list[ToldMove]
    points: list[Point]
    events: list[ToldEvent]


def tell_round(
    table: Table,
    onward: Iterable[HashedCommit],
    number: int,
    up_to: int,
    viewer: Viewer,
    translator: Translator,
) -> RoundInWords:
    """`onward` starts with the command that dealt the round. No event after `up_to` is told."""
    commits = list(_until_it_ends(number, takewhile(lambda each: each.first_seq <= up_to, onward)))
    game, has_ended = table.game, bool(table.closing)
    rounds = rounds_in(game, commits, translator, Scenes(table))
    told = next(each for each in rounds if each.round == number)
    events = events_in(game, commits, viewer, translator, told.first_seq - 1, scenes=Scenes(table))
    return RoundInWords(
        # The first of these commands dealt the round; its own move belongs to the one before.
        moves=list(moves_in(game, commits[1:], translator, number, has_ended=has_ended)),
        points=told.points,
        # The command that ends a round deals the next too, and none of that is told.
        events=list(takewhile(lambda event: event.seq <= told.last_seq, events)),
    )


def _until_it_ends(number: int, commits: Iterable[HashedCommit]) -> Iterator[HashedCommit]:
    for hashed in commits:
        yield hashed
        if any(isinstance(e, RoundEnded) and e.round == number for e in hashed.commit.events):
            return
