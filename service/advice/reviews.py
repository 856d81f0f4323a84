"""A review: asked for once, made by a chain of short jobs, and then kept.

Until it is ready it is in Redis, where each job adds its moves. Then it moves to the database, if
there is one. Whoever reads a pending review queues its next job, so a lost job holds up nobody.
"""

import zlib
from contextlib import suppress
from typing import Literal, Self

from pydantic import Field, JsonValue, SerializeAsAny

from domain.actions import Action
from domain.language import Phrase, Translator
from domain.model import Model
from domain.table.state import Table
from service.advice.refusals import NoAdvice
from service.clock import yielding
from service.errors import Conflict, RefusedError, or_raise
from service.ops import limits
from service.players.callers import Caller
from service.players.policy import access_to
from service.wiring import Service

MOST_MOVES = 2000

Status = Literal["pending", "ready"]
Verdict = Literal["fine", "doubtful", "mistake"]


class _Judged(Model):
    seq: int = Field(description="As in `moves`: the event at which the move's effects end.")
    round: int
    seat: int
    cost: float = Field(ge=0, le=1, description="The chance of winning the game that it gave up.")
    verdict: Verdict


class ReviewedMove(_Judged):
    action: SerializeAsAny[Action]
    best: SerializeAsAny[Action] = Field(description="The move that `expert` prefers.")
    sentence: str = Field(description="The verdict in words.")


class Review(Model):
    status: Status
    moves: list[ReviewedMove] = Field(description="People's moves, in order. Empty while pending.")
    truncated: bool = Field(description=f"People made more moves than the {MOST_MOVES} judged.")


class StoredMove(_Judged):
    action: dict[str, JsonValue]
    best: dict[str, JsonValue]
    sentence: Phrase


class StoredReview(Model):
    status: Status = "pending"
    # The last event that has been looked at.
    reached: int = 0
    moves: tuple[StoredMove, ...] = ()
    truncated: bool = False

    def packed(self) -> bytes:
        return zlib.compress(self.model_dump_json().encode())

    @classmethod
    def unpacked(cls, packed: bytes | None) -> Self | None:
        """A damaged one counts as none, and is made again when somebody asks."""
        with suppress(zlib.error, ValueError):
            return cls.model_validate_json(zlib.decompress(packed or b""))
        return None


def ask_for_review(service: Service, caller: Caller, table_id: str) -> Review:
    table = _ended_table(service, caller, table_id)
    in_redis = service.reviews.get(table_id)
    if (review := _find(service, table_id, in_redis)) is None:
        limits.charge_for_review(service, caller.address, table.seq)
        review = StoredReview()
        service.reviews.replace(table_id, in_redis, review.packed(), expires=True)
    return _answer(service, caller, table, review)


def read_review(service: Service, caller: Caller, table_id: str) -> Review:
    table = _ended_table(service, caller, table_id)
    review = _find(service, table_id, service.reviews.get(table_id))
    return _answer(service, caller, table, or_raise(review or NoAdvice.NO_REVIEW()))


def save_progress(service: Service, table_id: str, before: bytes, review: StoredReview) -> None:
    """Store what a job has added to `before`, and queue the next job if there is more to do."""
    if review.status == "pending":
        if service.reviews.replace(table_id, before, review.packed(), expires=True):
            _queue_next_job(service, table_id, review)
    elif sql := service.pairing.checked():
        sql.archive.keep_review(table_id, review.packed())
        service.reviews.discard(table_id)
    else:
        service.reviews.replace(table_id, before, review.packed(), expires=False)


def _ended_table(service: Service, caller: Caller, table_id: str) -> Table:
    access = access_to(service, service.tables.load(table_id), caller)
    if not access.sees_all_cards:
        raise RefusedError(Conflict.NOT_ENDED())
    return access.stored.table


def _find(service: Service, table_id: str, in_redis: bytes | None) -> StoredReview | None:
    """Redis is read first: a review is in the database before it leaves Redis."""
    if review := StoredReview.unpacked(in_redis):
        return review
    sql = service.pairing.checked()
    return StoredReview.unpacked(sql.archive.review(table_id)) if sql else None


def _queue_next_job(service: Service, table_id: str, review: StoredReview) -> None:
    job_id = f"{table_id}-review-{review.reached}"
    service.queues.enqueue("reviews", job_id, "worker.jobs.review_job", table_id, review.reached)


def _answer(service: Service, caller: Caller, table: Table, review: StoredReview) -> Review:
    if review.status == "pending":
        _queue_next_job(service, table.id, review)
        return Review(status="pending", moves=[], truncated=False)
    limits.charge_for_events(service, caller.address, len(review.moves))
    translator, read_action = Translator(caller.language), table.game.read_action
    moves = [
        ReviewedMove(
            **move.model_dump(include={*_Judged.model_fields}),
            action=or_raise(read_action(move.action)),
            best=or_raise(read_action(move.best)),
            sentence=translator.form_of(move.sentence, "phrase"),
        )
        for move in yielding(review.moves)
    ]
    return Review(status="ready", moves=moves, truncated=review.truncated)
