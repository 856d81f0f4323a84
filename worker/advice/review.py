"""The worker's side of a review: one job judges the next few moves."""

import time

from domain.events import Move
from domain.table.chain import HashedCommit
from service.advice.reviews import MOST_MOVES, Reviews, StoredMove, StoredReview
from service.store.tables import Tables
from worker.advice.adviser import adviser_for, judge
from worker.advice.sentences import reason_sentence, verdict_sentence
from worker.turns import observe

# Other jobs of the same process wait this long, and for the move that is then being judged.
JOB_SECONDS = 0.25


def continue_review(tables: Tables, reviews: Reviews, table_id: str, reached: int) -> None:
    """Does nothing unless the review still stands at `reached`, so it is safe to run twice."""
    packed = reviews.review_store.get(table_id)
    review = StoredReview.unpacked(packed)
    if packed and review and review.status == "pending" and review.reached == reached:
        reviews.save_progress(table_id, packed, _with_more_moves(tables, table_id, review))


def _with_more_moves(tables: Tables, table_id: str, review: StoredReview) -> StoredReview:
    stored, moves = tables.load(table_id), [*review.moves]
    judged = adviser_for(stored.table.game.name).JUDGED
    stop_at = time.monotonic() + JOB_SECONDS
    for hashed in tables.commits(stored, review.reached):
        first = hashed.commit.events[0]
        if hashed.actor == "seat" and isinstance(first, Move) and type(first.action()) in judged:
            if len(moves) == MOST_MOVES:
                return StoredReview(status="ready", moves=(*moves,), truncated=True)
            moves.append(_judged(tables, table_id, hashed, first))
        if time.monotonic() >= stop_at:
            return StoredReview(reached=hashed.seq, moves=(*moves,))
    return StoredReview(status="ready", moves=(*moves,))


def _judged(tables: Tables, table_id: str, hashed: HashedCommit, move: Move) -> StoredMove:
    before = tables.at(table_id, hashed.first_seq - 1).state
    seat, played = move.seat, move.action()
    observation = observe(tables, before, seat, on_turn=seat in before.table.to_act)
    judgement = judge(observation, played)
    is_slip = judgement.verdict != "fine"
    return StoredMove(
        seq=hashed.seq,
        round=before.table.match.round_number,
        seat=seat,
        action=played.model_dump(mode="json"),
        best=judgement.best.model_dump(mode="json"),
        cost=judgement.cost,
        verdict=judgement.verdict,
        sentence=verdict_sentence(before.table, seat, played, judgement),
        reason=reason_sentence(observation, judgement.best, played) if is_slip else None,
    )
