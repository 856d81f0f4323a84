"""The rules of a round, in a form that numba compiles. A flor is announced but taken as paid."""

import numpy as np

from domain.games.truco.envido import HOUSE_REAL_ENVIDO_COUNT
from domain.games.truco.options import MALAS
from domain.games.truco.signs import CARD_SIGNS, GOOD_COUNT
from worker.bots.truco import position
from worker.bots.truco.deck import BEST_RANK, COUNT, IS_FLOR, NO_CARD, RANK, Array, sort_best_first
from worker.bots.truco.position import FLOR, NOBODY, Move, Position, best_on_table, sign_bits

_CARD_SIGN = np.where(BEST_RANK - RANK[0] < len(CARD_SIGNS), 1 << (BEST_RANK - RANK[0]), 0)
_ENVIDO_SIGN, _NOTHING_SIGN = sign_bits(["envido"]), sign_bits(["nothing"])


def deal(now: Position, deck: Array, signers: Array) -> None:
    """Each seat takes three cards running, and makes its signs if it is one of the signers."""
    now.due = now.seat = now.mano
    for seat in range(now.seats):
        first, second, third = deck[3 * seat], deck[3 * seat + 1], deck[3 * seat + 2]
        now.hands[seat, 0], now.hands[seat, 1], now.hands[seat, 2] = first, second, third
        sort_best_first(now.hands[seat], now.ranking)
        now.counts[seat] = COUNT[first, second, third]
        if now.flor and IS_FLOR[first, second, third]:
            now.at_least[seat] = now.at_most[seat] = FLOR
        if signers[seat]:
            signs = _CARD_SIGN[first] | _CARD_SIGN[second] | _CARD_SIGN[third]
            signs |= _ENVIDO_SIGN * (now.counts[seat] >= GOOD_COUNT)
            now.signs[seat] = signs or _NOTHING_SIGN


def write_legal(now: Position, may: Array) -> None:
    hand, side = now.hands[now.seat], now.seat % 2
    waits = now.envido_waits or now.truco_waits
    for place in range(3):
        may[place] = hand[place] != NO_CARD and not waits
    may[Move.FOLD.value] = not waits
    may[Move.ACCEPT.value] = may[Move.DECLINE.value] = waits
    may[Move.TRUCO.value] = (
        not now.envido_waits
        and now.stake + now.truco_waits < (2 if now.house_bets else 4)
        and (now.truco_caller == NOBODY or now.truco_caller % 2 != side)
    )
    opens = position.is_envido_open(now) and (not waits if now.house_bets else hand[2] != NO_CARD)
    envidos, reales, faltas = position.envido_calls(now)
    raises = now.envido_waits and not faltas and not now.house_bets
    may[Move.ENVIDO.value] = opens or (raises and not reales and envidos == 1)
    may[Move.REAL_ENVIDO.value] = (opens and not now.house_bets) or (raises and not reales)
    is_barred = now.house_bets and now.scores[side] >= MALAS
    may[Move.FALTA_ENVIDO.value] = (opens and not is_barred) or raises


def make(now: Position, move: int) -> None:
    if move < Move.ENVIDO:
        _play(now, move)
    elif move <= Move.FALTA_ENVIDO:
        now.forfeit = max(position.envido_pays(now, 0), 1)
        now.envidos[now.seat, move - Move.ENVIDO.value] += 1
        now.envido_caller, now.envido_waits = now.seat, True
    elif move == Move.FOLD:
        _fold(now)
    elif now.envido_waits:
        _answer_envido(now, move)
    elif move == Move.DECLINE:
        _end_round(now, 1 - now.seat % 2)
    else:
        now.stake += now.truco_waits
        now.truco_waits = move == Move.TRUCO
        if now.truco_waits:
            now.truco_caller = now.seat
            now.trucos[now.seat, now.trick] += 1
    now.seat = _to_act(now)


def _to_act(now: Position) -> int:
    """Of the seats that may answer a call the lowest does, as at a table of bots."""
    if now.envido_waits or now.truco_waits:
        caller = now.envido_caller if now.envido_waits else now.truco_caller
        for seat in range(1 - caller % 2, now.seats, 2):
            if not now.folded[seat]:
                return seat
    return now.due


def _play(now: Position, place: int) -> None:
    hand = now.hands[now.seat]
    now.played[now.seat, now.trick] = hand[place]
    for later in range(place, 2):
        hand[later] = hand[later + 1]
    hand[2] = NO_CARD
    _pass_turn(now)


def _fold(now: Position) -> None:
    now.folded[now.seat] = True
    rivals = 1 - now.seat % 2
    is_untouched = now.truco_caller == NOBODY and position.is_envido_open(now)
    for seat in range(now.seats):
        if seat % 2 != rivals and not now.folded[seat]:
            _pass_turn(now)
            return
        is_untouched &= now.played[seat, 0] == NO_CARD
    now.scores[rivals] += is_untouched and not now.house_bets
    _end_round(now, rivals)


def _answer_envido(now: Position, move: int) -> None:
    now.envido_waits = False
    side, points = 1 - now.seat % 2, now.forfeit
    if move == Move.ACCEPT:
        leader, best = _declare(now), best_count(now)
        side, count = best % 2, now.counts[best]
        points = position.envido_pays(now, side)
        if now.house_bets and position.envido_calls(now)[0] and count >= HOUSE_REAL_ENVIDO_COUNT:
            points += 1
            if now.counts[leader] < HOUSE_REAL_ENVIDO_COUNT:
                now.at_least[best] = now.at_most[best] = count
    now.scores[side] += points
    now.over = now.scores[side] >= now.target


def _envido_strength(now: Position, seat: int) -> int:
    return int(now.seats * now.counts[seat] - (seat - now.mano) % now.seats)


def best_count(now: Position) -> int:
    """The seat that would win the envido."""
    best = _first_unfolded(now, now.mano)
    for seat in range(now.seats):
        if not now.folded[seat] and _envido_strength(now, seat) > _envido_strength(now, best):
            best = seat
    return best


def _declare(now: Position) -> int:
    """Go round the table with the counts, and return the last seat to say one."""
    leader = seat = _first_unfolded(now, now.mano)
    now.at_least[leader] = now.at_most[leader] = now.counts[leader]
    spoken, passed = 1 << leader, 0
    while passed < now.seats:
        seat, passed = (seat + 1) % now.seats, passed + 1
        if (seat - leader) % 2 and not now.folded[seat] and not spoken >> seat & 1:
            spoken, passed = spoken | 1 << seat, 0
            if _envido_strength(now, seat) > _envido_strength(now, leader):
                leader, now.at_least[seat] = seat, now.counts[seat]
            now.at_most[seat] = now.counts[leader]
    return leader


def _first_unfolded(now: Position, seat: int) -> int:
    """The first seat from this one that has not folded."""
    while now.folded[seat % now.seats]:
        seat += 1
    return seat % now.seats


def _pass_turn(now: Position) -> None:
    now.due = _first_unfolded(now, now.due + 1)
    # The turn comes back to a seat that has played once the trick is complete.
    if now.played[now.due, now.trick] == NO_CARD:
        return
    rank = RANK[now.ranking]
    even, odd = rank[best_on_table(now, 0)], rank[best_on_table(now, 1)]
    taken = now.taken[now.trick] = int(even > odd) - int(even < odd)
    leader = now.due if taken else now.mano
    while taken and rank[now.played[leader, now.trick]] < max(even, odd):
        leader = (leader + 1) % now.seats
    now.due = _first_unfolded(now, leader)
    now.trick += 1
    winner = position.side_with_round(now, now.trick, taken)
    if winner != NOBODY:
        _end_round(now, winner)


def _end_round(now: Position, winner: int) -> None:
    now.scores[winner] += now.stake
    now.over = True
