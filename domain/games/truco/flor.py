"""The flor: three cards of a suit, its announcement, its raises, and what it pays."""

from collections.abc import Sequence

from domain.cards import Cards, suit
from domain.games.truco.envido import count_of, falta
from domain.games.truco.messages import Refused, Scored
from domain.games.truco.moves import CALLS, CONTEST_OF, CallName, CardsShown, FlorAnnounced
from domain.games.truco.round import TrucoDraft, TrucoMatch
from domain.language import Refusal
from domain.looks import ask

FLOR = 3
WORTH: dict[CallName, int] = {"flor": 4, "contraflor": 6}


def is_flor(hand: Cards) -> bool:
    return len(set(map(suit, hand))) == 1


def announce(draft: TrucoDraft) -> None:
    for seat in draft.match.playing_order(draft.round.mano):
        if ask(is_flor, draft.round.dealt[seat]):
            draft.emit(FlorAnnounced(seat=seat))
    if draft.round.flores and not draft.round.waiting:
        _score(draft, draft.round.flores[0], FLOR, Scored.ONLY_FLOR)


def judge_call(match: TrucoMatch, seat: int, call: CallName) -> Refusal | None:
    waiting = match.round.waiting
    if not waiting or CONTEST_OF[waiting.call] != "flor":
        return Refused.NO_FLOR_TO_RAISE()
    if CALLS["flor"].index(call) <= CALLS["flor"].index(waiting.call):
        return Refused.FLOR_OUT_OF_ORDER(call=waiting.call, to=call)
    return None


def if_accepted(match: TrucoMatch, chain: Sequence[CallName], winner: int) -> int:
    return WORTH.get(chain[-1]) or falta(match, winner)


def if_declined(chain: Sequence[CallName]) -> int:
    return WORTH[chain[-2]] if len(chain) > 1 else FLOR


def settle_declined(draft: TrucoDraft) -> None:
    chain = draft.round.chain("flor")
    last, points = chain[-1], if_declined([bid.call for bid in chain])
    _score(draft, last.seat, points, Scored.CALL_DECLINED, call=last.call)


def settle_accepted(draft: TrucoDraft) -> None:
    now = draft.round
    call = now.chain("flor")[-1].call
    # Of equal counts `max` keeps the first, and flores are listed from the mano.
    best = max(now.flores, key=lambda seat: ask(count_of, now.dealt[seat]))
    points = if_accepted(draft.match, [call], draft.match.side(best))
    count = ask(count_of, now.dealt[best])
    _score(draft, best, points, Scored.BEST_FLOR, call=call, seat=best, count=count)


def show_proof(draft: TrucoDraft) -> None:
    for seat in draft.round.flores:
        draft.emit(CardsShown(seat=seat, cards=draft.round.dealt[seat], contest="flor"))


def _score(draft: TrucoDraft, winner: int, points: int, reason: Scored, **facts: int | str) -> None:
    side = draft.match.side(winner)
    draft.score(side, points, reason, **facts)
    if further := sum(draft.match.side(seat) == side for seat in draft.round.flores) - 1:
        draft.score(side, FLOR * further, Scored.FURTHER_FLORES, count=further)
