"""Lines that only report what the table does, which a script may keep among its moves."""

import re
import sys
from collections.abc import Iterator
from functools import cache

from domain.events import SHARED_EVENTS, Event, Move
from domain.game import SCORED, WON, AnyGame
from domain.language import Phrase
from domain.match import Ending
from domain.reader.move_reader import LEAD_IN, without_remarks
from domain.reader.patterns import Pattern, spaced
from domain.reader.tokens import tokens
from domain.referee import sentences
from domain.referee.speakers import Speakers
from domain.table.events import TABLE_EVENTS

# These placeholders are free text. Any other with no format is read as a number.
_FREE_TEXT = re.compile(r"\{(name|title|game|rules|options|code|reason)\}")


def is_players_report(game: AnyGame, said: str) -> bool:
    """Whether a player's words, such as `son buenas`, only report what the table did."""
    text = spaced(tokens(said))
    return any(pattern.read(text) is not None for pattern in _players_reports(game))


def is_tables_report(game: AnyGame, speakers: Speakers, line: str) -> bool:
    """Whether the line is one of the table's own sentences, such as `Seat 0 takes the trick`."""
    return any(
        pattern.read(text, speakers.lists_only_seats) is not None
        for text in (spaced(tokens(wording)) for wording in without_remarks(line))
        for pattern in _tables_reports(game)
    )


@cache
def _players_reports(game: AnyGame) -> list[Pattern]:
    return [Pattern(LEAD_IN + report, {}) for report in game.reader.vocabulary.reports]


@cache
def _tables_reports(game: AnyGame) -> list[Pattern]:
    kinds: list[type[Event]] = [*SHARED_EVENTS, *TABLE_EVENTS, *game.events]
    moves = [kind for kind in kinds if issubclass(kind, Move)]
    of_moves = {getattr(kind, name, None) for kind in moves for name in ("phrase", "named_phrase")}
    phrases = set(_phrases(game, kinds)) - of_moves
    typed = (Phrase(_with_forms(each.en), _with_forms(each.es)) for each in phrases)
    return [pattern for each in typed for pattern in Pattern.of_phrase(each, game.reader.choices)]


def _phrases(game: AnyGame, kinds: list[type[Event]]) -> Iterator[Phrase]:
    # An event with a second sentence, such as a parda's, keeps it beside its class.
    modules = {sentences, *(sys.modules[kind.__module__] for kind in kinds)}
    for holder in (*modules, *kinds, *[kind.seen_as for kind in kinds if kind.seen_as]):
        yield from (each for each in vars(holder).values() if isinstance(each, Phrase))
    yield from (_nested(SCORED, reason.phrase) for reason in game.reasons)
    yield from (_nested(WON, ending.phrase) for ending in Ending)


def _nested(outer: Phrase, why: Phrase) -> Phrase:
    slot = re.compile(r"\{why[^}]*\}")
    return Phrase(slot.sub(why.en, outer.en), slot.sub(why.es, outer.es))


def _with_forms(template: str) -> str:
    return _FREE_TEXT.sub(r"{\1:text}", template).replace("{cards}", "{cards:hand}")
