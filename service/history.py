"""A table's commands retold as events, moves and rounds. Nothing here needs Redis."""

from collections.abc import Iterable, Iterator
from typing import Any

from pydantic import Field, SerializeAsAny

from domain.actions import Action
from domain.events import Fact, Move, PointsScored, RoundEnded, RoundStarted
from domain.game import AnyGame
from domain.model import Model
from domain.table.chain import Link
from domain.table.state import Actor
from domain.table.view import Viewer
from domain.times import Stamp, stamp
from domain.words import Voice


class ToldEvent(Model):
    seq: int
    type: str
    at: Stamp
    hash: str
    actor: Actor
    sentence: str = Field(description="The event in words.")
    data: SerializeAsAny[Fact]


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
    game: AnyGame, links: Iterable[Link], viewer: Viewer, voice: Voice, after: int = 0
) -> Iterator[ToldEvent]:
    for link in links:
        for seq in range(max(link.first_seq, after + 1), link.seq + 1):
            yield ToldEvent(**told_fields(game, link, seq, viewer, voice))


def told_fields(
    game: AnyGame, link: Link, seq: int, viewer: Viewer, voice: Voice
) -> dict[str, Any]:
    offset = seq - link.first_seq
    event = link.commit.events[offset]
    fact = event if viewer == "all" else event.seen_by(viewer)
    return {
        "seq": seq,
        "type": fact.type,
        "at": stamp(link.at),
        "hash": link.hashes[offset],
        "actor": "table" if offset else link.actor,
        "sentence": game.tell(fact, voice),
        "data": fact,
    }


def moves_in(
    game: AnyGame, links: Iterable[Link], voice: Voice, round_number: int = 0
) -> Iterator[ToldMove]:
    """`round_number` is the round that was being played before the first of `links`."""
    for link in links:
        first = link.commit.events[0]
        if isinstance(first, Move):
            yield ToldMove(
                seq=link.seq,
                first_seq=link.first_seq,
                at=stamp(link.at),
                round=round_number,
                seat=first.seat,
                actor=link.actor,
                action=first.action(),
                sentence=game.tell(first.seen_by(None), voice),
            )
        round_number += sum(isinstance(event, RoundStarted) for event in link.commit.events)


def rounds_in(game: AnyGame, links: Iterable[Link], voice: Voice) -> Iterator[ToldRound]:
    started: tuple[int, RoundStarted] | None = None
    points: list[Point] = []
    seq = 0
    for link in links:
        for seq, event in enumerate(link.commit.events, link.first_seq):
            if isinstance(event, RoundStarted):
                started, points = (seq, event), []
            elif isinstance(event, PointsScored):
                sentence = game.tell(event, voice)
                points.append(
                    Point(
                        seq=seq,
                        side=event.side,
                        points=event.points,
                        reason=event.reason,
                        sentence=sentence,
                    )
                )
            elif isinstance(event, RoundEnded) and started:
                yield _round(*started, seq, points, over=True)
                started = None
    if started:
        yield _round(*started, seq, points, over=False)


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
