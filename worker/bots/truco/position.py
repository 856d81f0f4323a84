"""A round of Truco as numbers.

Training holds the same fields in NumPy records, and has numba compile the functions that read
them. So those keep to loops, numbers and arrays, and `Position` has no methods.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import get_args

import numpy as np

from domain.games.truco.envido import HOUSE_FALTA
from domain.games.truco.moves import Sign
from domain.games.truco.options import TrucoOptions
from worker.bots.truco.deck import BEST_COUNT, NO_CARD, RANK, RANKINGS, Array
from worker.bots.truco.win_chance import MOST_POINTS_NEEDED

MOST_SEATS = 6
NOBODY = -1
# Stands for a flor where the bounds of a count would be.
FLOR = BEST_COUNT + 1
SIGNS: tuple[Sign, ...] = get_args(Sign)


class Move(IntEnum):
    BEST_CARD = 0
    SECOND_CARD = 1
    THIRD_CARD = 2
    ENVIDO = 3
    REAL_ENVIDO = 4
    FALTA_ENVIDO = 5
    # Or retruco, or vale cuatro: whichever comes next.
    TRUCO = 6
    ACCEPT = 7
    DECLINE = 8
    FOLD = 9


MOVES = len(Move)


@dataclass
class Position:
    seats: int
    ranking: int
    house_bets: bool
    target: int
    malas: int
    malas_win: bool
    malas_end: bool
    flor: bool
    scores: Array
    # By seat: the cards still held, best first, and the envido count as dealt.
    hands: Array
    counts: Array
    # By seat: the bounds that declarations have put on its count.
    at_least: Array
    at_most: Array
    folded: Array
    # By seat: a bit for each of `SIGNS` that it has made.
    signs: Array
    # By seat and trick.
    played: Array
    trucos: Array
    # By seat: how often it has called envido, real envido and falta envido.
    envidos: Array
    # By trick: 1 if side 0 took it, -1 if side 1 did, or else 0.
    taken: Array
    trick: int = 0
    mano: int = 0
    # The seat that plays next, and the one that acts now, which may be answering a call.
    due: int = 0
    seat: int = 0
    stake: int = 1
    truco_caller: int = NOBODY
    truco_waits: bool = False
    envido_caller: int = NOBODY
    envido_waits: bool = False
    # What declining the last envido call costs.
    forfeit: int = 0
    over: bool = False


def undealt(options: TrucoOptions, seats: int) -> Position:
    by_seat, by_trick = MOST_SEATS, (MOST_SEATS, 3)
    return Position(
        seats=seats,
        ranking=RANKINGS.index(options.ranking),
        house_bets=options.bets == "house",
        target=options.target,
        malas=options.malas,
        malas_win=options.falta == "malas_win",
        malas_end=options.falta == "malas_end",
        flor=options.flor,
        scores=np.zeros(2, int),
        hands=np.full(by_trick, NO_CARD),
        counts=np.zeros(by_seat, int),
        at_least=np.zeros(by_seat, int),
        at_most=np.full(by_seat, BEST_COUNT),
        folded=np.zeros(by_seat, int),
        signs=np.zeros(by_seat, int),
        played=np.full(by_trick, NO_CARD),
        trucos=np.zeros(by_trick, int),
        envidos=np.zeros(by_trick, int),
        taken=np.zeros(3, int),
    )


def sign_bits(signs: list[Sign]) -> int:
    return sum(1 << SIGNS.index(sign) for sign in set(signs))


def needs(now: Position, side: int) -> int:
    return min(max(now.target - int(now.scores[side]), 0), MOST_POINTS_NEEDED)


def falta(now: Position, side: int) -> int:
    if now.house_bets:
        return HOUSE_FALTA
    leading = int(max(now.scores[0], now.scores[1]))
    if now.malas_win and leading < now.malas:
        return needs(now, side)
    if now.malas_end and leading < now.malas:
        return min(now.malas - leading, MOST_POINTS_NEEDED)
    return min(needs(now, 0), needs(now, 1))


def envido_calls(now: Position) -> tuple[int, int, int]:
    """How often envido, real envido and falta envido have been called."""
    envidos = reales = faltas = 0
    for seat in range(now.seats):
        envidos += now.envidos[seat, 0]
        reales += now.envidos[seat, 1]
        faltas += now.envidos[seat, 2]
    return envidos, reales, faltas


def envido_pays(now: Position, side: int) -> int:
    """What the calls so far pay this side if it wins them, short of a house Real Envido."""
    envidos, reales, faltas = envido_calls(now)
    return falta(now, side) if faltas else 2 * envidos + 3 * reales


def is_envido_open(now: Position) -> bool:
    """Whether any seat may still call the envido."""
    for seat in range(now.seats):
        if now.at_least[seat] == FLOR:
            return False
    return now.envido_caller == NOBODY and (now.house_bets or (now.trick == 0 and now.stake == 1))


def best_on_table(now: Position, side: int) -> int:
    """The side's best card in the trick in progress."""
    best = NO_CARD
    for seat in range(side, now.seats, 2):
        if RANK[now.ranking, now.played[seat, now.trick]] > RANK[now.ranking, best]:
            best = now.played[seat, now.trick]
    return best


def side_with_round(now: Position, tricks: int, last: int) -> int:
    """The round's winner after this many tricks, the latest going as `last` says, or `NOBODY`."""
    lead = last
    for trick in range(tricks - 1):
        lead += now.taken[trick]
    if tricks == 1 or (tricks == 2 and lead == 0):
        return NOBODY
    # Tricks count most, then the first trick, then the mano.
    return int(4 * lead + 2 * now.taken[0] + 1 - 2 * (now.mano % 2) < 0)
