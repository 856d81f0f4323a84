"""Moves that are certain to be wrong. The network has met some positions too seldom to be sure."""

from collections.abc import Iterator

import numpy as np

from domain.games.truco.round import TrucoState
from domain.games.truco.tricks import round_winner
from worker.bots.truco.deck import NO_CARD, RANK
from worker.bots.truco.rounds import Move, Rounds


def blunders(state: TrucoState, now: Rounds, seat: int) -> Iterator[Move]:
    side = seat % 2
    rival_needs = now.options.target - now.scores[0, 1 - side]
    if now.envido_waits[0]:
        if now.forfeit[0] >= rival_needs:
            yield Move.DECLINE
        return
    at_worst, at_best = (_winner(state, now, seat, lucky) for lucky in (1 - side, side))
    if at_worst == side or state.stake >= rival_needs:
        yield from (Move.DECLINE, Move.FOLD)
    elif at_best == 1 - side:
        yield Move.ACCEPT


def _winner(state: TrucoState, now: Rounds, seat: int, lucky: int) -> int | None:
    """Who has the round after this trick, if the best card unseen is with the lucky side."""
    rank = RANK[now.options.ranking]
    hand, table = now.hands[0, seat], now.on_table[0]
    unseen = np.ones(len(rank), bool)
    unseen[hand] = unseen[now.played] = False
    to_come = np.where(np.arange(now.seats) % 2 == lucky, rank[unseen].max(), 0)
    to_come[seat] = rank[hand[0]]
    ranks = np.where((table == NO_CARD) & ~now.folded[0], to_come, rank[table])
    margin = ranks[::2].max() - ranks[1::2].max()
    taker = int(margin < 0) if margin else None
    result = round_winner([*(trick.winner for trick in state.tricks), taker], int(now.mano[0]))
    return result[0] if result else None
