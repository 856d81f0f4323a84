"""A table's commands retold as events, moves and rounds. Nothing here needs Redis."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from pydantic import Field, SerializeAsAny

from domain.actions import Action
from domain.events import Fact, Move, PointsScored, RoundEnded, RoundStarted
from domain.game import AnyGame, AnyScene
from domain.language import Phrase, Translator
from domain.model import Model, added
from domain.table.chain import HashedCommit
from domain.table.events import SeatTaken
from domain.table.state import Actor
from domain.table.view import Viewer
from domain.times import Stamp, stamp
from service.queries.scenes import Scenes

_PLAYED_BY = {
    "clock": Phrase("{sentence} (played by the clock)", "{sentence} (jugada del reloj)"),
    "bot": Phrase("{sentence} (played by a bot)", "{sentence} (jugada de un bot)"),
}


class ToldEvent(Model):
    seq: int
    type: str
    at: Stamp
    hash: str
    actor: Actor
    sentence: str = Field(description="The event in words.")
    data: SerializeAsAny[Fact]
    tie: str | None = added(None, "With names, the part of `sentence` that explains a tie.")


class ToldMove(Model):
    seq: int = Field(description="The event at which the move's effects end.")
    first_seq: int = Field(description="The move's own event.")
    at: Stamp
    round: int
    seat: int
    actor: Actor
    action: SerializeAsAny[Action]
    sentence: str = Field(description="The move in words.")


class Point(Model):
    seq: int
    side: int
    points: int
    reason: str = Field(description="The code of the rule that gave the points.")
    sentence: str = Field(description="The reason in words.")


class ToldRound(Model):
    round: int
    dealer: int
    first_seq: int
    last_seq: int = Field(description="For a round that did not reach its end, the latest so far.")
    over: bool
    points: list[Point]


def events_in(
    game: AnyGame,
    commits: Iterable[HashedCommit],
    viewer: Viewer,
    translator: Translator,
    after: int = 0,
    names_of: Callable[[list[str]], Mapping[str, str]] | None = None,
    scenes: Scenes | None = None,
) -> Iterator[ToldEvent]:
    for hashed in commits:
        scene = _scene_of(hashed, translator, scenes)
        for offset, event in enumerate(hashed.commit.events):
            if (seq := hashed.first_seq + offset) > after:
                if names_of and isinstance(event, SeatTaken) and event.player:
                    name = names_of([event.player]).get(event.player, event.name)
                    event = event.model_copy(update={"name": name})
                fact = event if viewer == "all" else event.seen_by(viewer)
                actor = "table" if offset else hashed.actor
                tie = None
                if scene and isinstance(event, RoundEnded):
                    tie = game.tell_ties(event, translator, scene)
                yield ToldEvent(
                    seq=seq,
                    type=fact.type,
                    at=stamp(hashed.at),
                    hash=hashed.hashes[offset],
                    actor=actor,
                    sentence=sentence_for(game, fact, actor, translator, scene),
                    data=fact,
                    tie=tie,
                )


def moves_in(
    game: AnyGame,
    commits: Iterable[HashedCommit],
    translator: Translator,
    round_number: int = 0,
    *,
    has_ended: bool = False,
) -> Iterator[ToldMove]:
    """`round_number` is the round that was being played before the first of `commits`."""
    for hashed in commits:
        first = hashed.commit.events[0]
        if isinstance(first, Move):
            fact = first if has_ended else first.seen_by(None)
            yield ToldMove(
                seq=hashed.seq,
                first_seq=hashed.first_seq,
                at=stamp(hashed.at),
                round=round_number,
                seat=first.seat,
                actor=hashed.actor,
                action=first.action() if has_ended else first.public_action(),
                sentence=sentence_for(game, fact, hashed.actor, translator),
            )
        round_number += sum(isinstance(event, RoundStarted) for event in hashed.commit.events)


def rounds_in(
    game: AnyGame,
    commits: Iterable[HashedCommit],
    translator: Translator,
    scenes: Scenes | None = None,
) -> Iterator[ToldRound]:
    started: tuple[int, RoundStarted] | None = None
    points: list[Point] = []
    seq = 0
    for hashed in commits:
        scene = _scene_of(hashed, translator, scenes)
        for seq, event in enumerate(hashed.commit.events, hashed.first_seq):
            if isinstance(event, RoundStarted):
                started, points = (seq, event), []
            elif isinstance(event, PointsScored) and started:
                fields = dict(event, seq=seq, sentence=game.tell(event, translator, scene))
                points.append(Point.model_validate(fields, extra="ignore"))
            elif isinstance(event, RoundEnded) and started:
                yield _round(*started, seq, points, over=True)
                started = None
    if started:
        yield _round(*started, seq, points, over=False)


def sentence_for(
    game: AnyGame, fact: Fact, actor: Actor, translator: Translator, scene: AnyScene | None = None
) -> str:
    """Word an event, and say so if the clock or a bot played it for a person."""
    sentence = game.tell(fact, translator, scene)
    if actor not in _PLAYED_BY or getattr(fact, "seat", None) in translator.bots:
        return sentence
    return translator.say(_PLAYED_BY[actor], {"sentence": sentence})


def _scene_of(
    hashed: HashedCommit, translator: Translator, scenes: Scenes | None
) -> AnyScene | None:
    """Sentences with no names are for programs, whose streams should not pay for a scene."""
    return scenes.next(hashed) if scenes and translator.names else None


def _round(
    first_seq: int, start: RoundStarted, last_seq: int, points: list[Point], *, over: bool
) -> ToldRound:
    return ToldRound(
        round=start.round,
        dealer=start.dealer,
        first_seq=first_seq,
        last_seq=last_seq,
        over=over,
        points=points,
    )
