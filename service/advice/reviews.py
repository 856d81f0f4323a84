"""A review: asked for once, made by a chain of short jobs, and then kept.

Until it is ready it is in Redis, where each job adds its moves. Then it moves to the database, if
there is one. Whoever reads a pending review queues its next job, so a lost job holds up nobody.
"""

import zlib
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, Self

from pydantic import Field, JsonValue, SerializeAsAny

from domain.actions import Action
from domain.language import Phrase, Translator
from domain.model import Model
from domain.table.seating import no_such_seat
from domain.table.state import Table
from service.advice.refusals import NoAdvice
from service.clock import yielding
from service.errors import Conflict, RefusedError, or_raise
from service.ops.limits import Limits
from service.players.callers import Caller
from service.players.policy import Policy
from service.store.pairing import Pairing
from service.store.redis.advice import ReviewStore
from service.store.redis.queues import Queues

MOST_MOVES = 2000

Status = Literal["pending", "ready"]
Verdict = Literal["fine", "doubtful", "mistake"]


class _Judged(Model):
    seq: int = Field(description="As in `moves`: the event at which the move's effects end.")
    round: int
    seat: int
    cost: float = Field(ge=0, le=1, description="The chance of winning the game that it gave up.")
    verdict: Verdict = Field(description="Points given away make a slip even at a `cost` of 0.")


class ReviewedMove(_Judged):
    action: SerializeAsAny[Action]
    best: SerializeAsAny[Action] = Field(description="The move that `expert` advises.")
    sentence: str = Field(description="The verdict in words.")
    reason: str | None = Field(
        description="Why `best` was better, in one sentence. Null for a move that is `fine`, and in"
        " a review made before 2.0.0."
    )


class ReviewQuery(Model):
    seat: int | None = Field(default=None, description="Only this seat's moves.")


class Review(Model):
    status: Status
    moves: list[ReviewedMove] = Field(description="People's moves, in order. Empty while pending.")
    truncated: bool = Field(description=f"People made more moves than the {MOST_MOVES} judged.")


class StoredMove(_Judged):
    action: dict[str, JsonValue]
    best: dict[str, JsonValue]
    sentence: Phrase
    reason: Phrase | None = None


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
        """A damaged review counts as none, and is made again when somebody asks."""
        with suppress(zlib.error, ValueError):
            return cls.model_validate_json(zlib.decompress(packed or b""))
        return None


@dataclass
class Reviews:
    review_store: ReviewStore
    database: Pairing
    queues: Queues
    policy: Policy
    limits: Limits

    def ask(self, caller: Caller, table_id: str) -> Review:
        table = self._ended_table(caller, table_id)
        in_redis = self.review_store.get(table_id)
        if (review := self._find(table_id, in_redis)) is None:
            self.limits.charge_for_review(caller.address, table.seq)
            review = StoredReview()
            self.review_store.replace(table_id, in_redis, review.packed(), expires=True)
        return self._answer(caller, table, review)

    def read(self, caller: Caller, table_id: str, query: ReviewQuery) -> Review:
        table = self._ended_table(caller, table_id)
        if query.seat is not None:
            or_raise(no_such_seat(table, query.seat))
        found = self._find(table_id, self.review_store.get(table_id))
        review = or_raise(found or NoAdvice.NO_REVIEW())
        moves = tuple(move for move in review.moves if query.seat in (None, move.seat))
        return self._answer(caller, table, review.model_copy(update={"moves": moves}))

    def save_progress(self, table_id: str, before: bytes, review: StoredReview) -> None:
        """Store what a job has added to `before`, and queue the next job if there is more to do."""
        if review.status == "pending":
            if self.review_store.replace(table_id, before, review.packed(), expires=True):
                self._queue_next_job(table_id, review)
        elif sql := self.database.checked():
            sql.archive.keep_review(table_id, review.packed())
            self.review_store.discard(table_id)
        else:
            self.review_store.replace(table_id, before, review.packed(), expires=False)

    def _ended_table(self, caller: Caller, table_id: str) -> Table:
        access = self.policy.access(table_id, caller)
        if not access.sees_all_cards:
            raise RefusedError(Conflict.NOT_ENDED())
        return access.stored.table

    def _find(self, table_id: str, in_redis: bytes | None) -> StoredReview | None:
        """Redis is read first: a review is in the database before it leaves Redis."""
        if review := StoredReview.unpacked(in_redis):
            return review
        sql = self.database.checked()
        return StoredReview.unpacked(sql.archive.review(table_id)) if sql else None

    def _queue_next_job(self, table_id: str, review: StoredReview) -> None:
        job_id = f"{table_id}-review-{review.reached}"
        self.queues.enqueue("reviews", job_id, "worker.jobs.review_job", table_id, review.reached)

    def _answer(self, caller: Caller, table: Table, review: StoredReview) -> Review:
        if review.status == "pending":
            self._queue_next_job(table.id, review)
            return Review(status="pending", moves=[], truncated=False)
        self.limits.charge_for_events(caller.address, len(review.moves))
        translator, read_action = Translator(caller.language), table.game.read_action
        moves = [
            ReviewedMove(
                **move.model_dump(include={*_Judged.model_fields}),
                action=or_raise(read_action(move.action)),
                best=or_raise(read_action(move.best)),
                sentence=translator.form_of(move.sentence, "phrase"),
                reason=translator.form_of(move.reason, "phrase") if move.reason else None,
            )
            for move in yielding(review.moves)
        ]
        return Review(status="ready", moves=moves, truncated=review.truncated)
