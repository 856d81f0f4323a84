"""One round in words, for a finding or a look."""

from itertools import takewhile
from typing import NamedTuple

from domain.language import Translator
from domain.table.view import Viewer
from service.queries.narration import Point, ToldEvent, ToldMove, events_in, moves_in, rounds_in
from service.store.folding import StoredTable
from service.store.tables import Tables


class RoundInWords(NamedTuple):
    moves: list[ToldMove]
    points: list[Point]
    events: list[ToldEvent]


def tell_round(
    tables: Tables,
    stored: StoredTable,
    number: int,
    first_seq: int,
    last_seq: int,
    viewer: Viewer,
    translator: Translator,
) -> RoundInWords:
    """The command that ends a round deals the next too, and none of that is told."""
    game, onward = stored.table.game, tables.commits(stored, first_seq - 1)
    commits = list(takewhile(lambda hashed: hashed.first_seq <= last_seq, onward))
    events = events_in(game, commits, viewer, translator, first_seq - 1)
    has_ended = bool(stored.table.closing)
    return RoundInWords(
        # The first of these commands dealt the round; its own move belongs to the one before.
        moves=list(moves_in(game, commits[1:], translator, number, has_ended=has_ended)),
        points=next(r.points for r in rounds_in(game, commits, translator) if r.round == number),
        events=list(takewhile(lambda event: event.seq <= last_seq, events)),
    )
