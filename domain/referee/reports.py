"""Lines that make no move but report on the round: players' claims, and the table's sentences."""

import re
import sys
from collections.abc import Iterator
from functools import cache, partial
from itertools import product

from domain.cards import STANDARD_ORDER, UNSEEN
from domain.claims import Claim, Said
from domain.endings import DRAWN, NAMED_ENDINGS, WON
from domain.events import SHARED_EVENTS, Event, Move, RoundStarted
from domain.game import SCORED, AnyGame, AnyMatch
from domain.language import LANGUAGES, Phrase, Refusal, Translator
from domain.match import Ending
from domain.reader.move_reader import LEAD_IN, without_remarks
from domain.reader.patterns import Pattern, spaced
from domain.reader.tokens import tokens
from domain.referee import sentences
from domain.referee.common_claims import common_claims
from domain.referee.refusals import Instead
from domain.referee.speakers import Speakers
from domain.referee.unseen_cards import names_unseen_card
from domain.table.events import TABLE_EVENTS

# These placeholders are free text. Any other with no format is read as a number.
_FREE_TEXT = re.compile(r"\{(name|title|game|rules|options|code|reason)\}")
# Two wordings of one sentence may differ in these.
_FILLERS = frozenset(["seat", "el", "la", "de", "del", "asiento", "y", "and"])


def players_claim(
    game: AnyGame, speakers: Speakers, said: str
) -> tuple[Claim, dict[str, object]] | None:
    """What a player's words, such as `son buenas`, claim, with the fields that they fill."""
    for text in (spaced(tokens(wording)) for wording in without_remarks(said)):
        for claim, pattern in claim_patterns(game):
            if (fields := pattern.read(text, speakers.mentioned)) is not None:
                return claim, fields
    return None


def tables_claim(game: AnyGame, speakers: Speakers, line: str) -> Claim | None:
    """The claim of one of the table's own sentences. Headings and the like claim nothing."""
    for words in map(tokens, without_remarks(line)):
        for is_of_play, pattern in _tables_reports(game):
            if pattern.read(spaced(words), speakers.lists_only_seats) is not None:
                return Claim(partial(_was_told, game, speakers, words)) if is_of_play else Claim()
    return None


def may_be_tables_sentence(game: AnyGame, line: str) -> bool:
    """Whether it would be one, with the right names for the seats."""
    text = spaced(tokens(line))
    return any(pattern.read(text) is not None for _, pattern in _tables_reports(game))


@cache
def claim_patterns(game: AnyGame) -> list[tuple[Claim, Pattern]]:
    claims = [*game.reader.vocabulary.claims, *common_claims(game)]
    return [(claim, Pattern(LEAD_IN + template, {})) for claim, template in claims]


def _was_told(
    game: AnyGame, speakers: Speakers, words: tuple[str, ...], said: Said[AnyMatch]
) -> Refusal | None:
    """Whether the last move, or the deal, led to an event with this sentence."""
    events = [event.seen_by(None) for event in said.last_events]
    events = [event for event in events if not names_unseen_card(event)]
    scene = game.scene(said.before, said.last_events)
    for names, language, known in product({(), speakers.names}, LANGUAGES, (None, scene)):
        translator = Translator(language, names, said.match.sides)
        told = [game.tell(each, translator, known) for each in events]
        if any(_says(words, tokens(wording)) for each in told for wording in without_remarks(each)):
            return None
    known = scene if speakers.names else None
    named = [Translator(each, speakers.names, said.match.sides) for each in LANGUAGES]
    told = [". ".join(game.tell(event, each, known) for event in events) for each in named]
    return Instead.THIS(sentence=Phrase(*told))


def _says(written: tuple[str, ...], told: tuple[str, ...]) -> bool:
    """Cards may come in any order, and a `?` stands for any count."""
    mine, true = (
        [word for word in words if word not in _FILLERS and word not in STANDARD_ORDER]
        + sorted(word for word in words if word in STANDARD_ORDER)
        for words in (written, told)
    )
    return len(mine) == len(true) and all(a in (b, UNSEEN) for a, b in zip(mine, true, strict=True))


@cache
def _tables_reports(game: AnyGame) -> list[tuple[bool, Pattern]]:
    """Each sentence's pattern, and whether it tells of the play."""
    kinds: list[type[Event]] = [*SHARED_EVENTS, *game.events]
    moves = [kind for kind in kinds if issubclass(kind, Move)]
    of_moves = {getattr(kind, name, None) for kind in moves for name in ("phrase", "named_phrase")}
    endings = [*(ending.phrase for ending in Ending), *NAMED_ENDINGS.values()]
    of_play = {
        *_phrases_of([kind for kind in kinds if kind is not RoundStarted]),
        *(_nested(SCORED, reason.phrase) for reason in game.reasons),
        *(_nested(SCORED, phrase) for phrase in game.named_reasons.values()),
        *(_nested(result, why) for result in (WON, DRAWN) for why in endings),
    }
    unchecked = {
        *_phrases_in(sentences),
        *_phrases_of(list(TABLE_EVENTS)),
        *(each for kind in moves if kind.seen_as for each in _phrases_in(kind.seen_as)),
        RoundStarted.phrase,
    }
    return [
        (phrase not in unchecked, pattern)
        for phrase in sorted((of_play | unchecked) - of_moves, key=lambda each: each.en)
        for pattern in Pattern.of_phrase(
            Phrase(_with_forms(phrase.en), _with_forms(phrase.es)), game.reader.choices
        )
    ]


def _phrases_of(kinds: list[type[Event]]) -> Iterator[Phrase]:
    # An event with a second sentence, such as a parda's, keeps it beside its class.
    modules = {sys.modules[kind.__module__] for kind in kinds}
    for holder in (*modules, *kinds, *[kind.seen_as for kind in kinds if kind.seen_as]):
        yield from _phrases_in(holder)


def _phrases_in(holder: object) -> Iterator[Phrase]:
    return (each for each in vars(holder).values() if isinstance(each, Phrase))


def _nested(outer: Phrase, why: Phrase) -> Phrase:
    slot = re.compile(r"\{why[^}]*\}")
    return Phrase(slot.sub(why.en, outer.en), slot.sub(why.es, outer.es))


def _with_forms(template: str) -> str:
    return _FREE_TEXT.sub(r"{\1:text}", template).replace("{cards}", "{cards:hand}")
