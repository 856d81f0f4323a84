"""Rounds of Truco as arrays, one row a round. Training plays thousands; the bot reads in one."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Self

import numpy as np

from domain.games.truco.envido import HOUSE_FALTA, MALAS
from domain.games.truco.options import TrucoOptions
from worker.bots.truco.deck import BEST_COUNT, NO_CARD, Array
from worker.bots.truco.win_chance import MOST_POINTS_NEEDED

NOBODY = -1
# Stands for a flor where the bounds of a count would be.
FLOR = BEST_COUNT + 1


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


@dataclass
class Rounds:
    options: TrucoOptions
    scores: Array
    mano: Array
    due: Array
    # By seat: the cards still held, best first, and the envido count as dealt.
    hands: Array
    counts: Array
    # By seat: the bounds that declarations have put on its count.
    at_least: Array
    at_most: Array
    folded: Array
    # By seat and trick.
    played: Array
    trucos: Array
    # How many tricks are over, and for each 1 if side 0 took it, -1 if side 1 did, or else 0.
    trick: Array
    taken: Array
    stake: Array
    truco_caller: Array
    truco_waits: Array
    # By seat: how often it has called envido, real envido and falta envido.
    envidos: Array
    envido_caller: Array
    envido_waits: Array
    # What declining the last envido call costs.
    forfeit: Array

    @classmethod
    def dealt(
        cls, options: TrucoOptions, scores: Array, mano: Array, hands: Array, counts: Array
    ) -> Self:
        size = len(hands)
        return cls(
            options,
            scores,
            mano,
            due=mano.copy(),
            hands=hands,
            counts=counts,
            at_least=np.zeros(counts.shape, int),
            at_most=np.full(counts.shape, BEST_COUNT),
            folded=np.zeros(counts.shape, bool),
            played=np.full(hands.shape, NO_CARD),
            trucos=np.zeros(hands.shape, np.int8),
            trick=np.zeros(size, int),
            taken=np.zeros((size, 3), int),
            stake=np.ones(size, int),
            truco_caller=np.full(size, NOBODY),
            truco_waits=np.zeros(size, bool),
            envidos=np.zeros(hands.shape, np.int8),
            envido_caller=np.full(size, NOBODY),
            envido_waits=np.zeros(size, bool),
            forfeit=np.zeros(size, int),
        )

    def only(self, rows: Array) -> Self:
        arrays = {
            name: each.take(rows, axis=0) for name, each in vars(self).items() if name != "options"
        }
        return type(self)(self.options, **arrays)

    @property
    def rows(self) -> Array:
        return np.arange(len(self.hands))

    @property
    def seats(self) -> int:
        return int(self.hands.shape[1])

    @property
    def on_table(self) -> Array:
        """By seat, its card in the trick in progress."""
        cards: Array = self.played[self.rows, :, self.trick]
        return cards

    def order_from(self, seat: Array) -> tuple[Array, Array]:
        """An index that lists any per-seat array in playing order from `seat`."""
        return self.rows[:, None], (seat[:, None] + np.arange(self.seats)) % self.seats

    def needs(self, side: Array) -> Array:
        missing = self.options.target - self.scores[self.rows, side]
        needs: Array = np.minimum(np.maximum(missing, 0), MOST_POINTS_NEEDED)
        return needs

    def falta(self, side: Array) -> Array:
        if self.options.bets == "house":
            return np.full(len(side), HOUSE_FALTA)
        ours, theirs = self.needs(side), self.needs(1 - side)
        outright = self.options.falta == "malas_win" and self.scores.max(axis=1) < MALAS
        return np.where(outright, ours, np.minimum(ours, theirs))

    def envido_pays(self, side: Array) -> Array:
        """What the calls so far pay this side if it wins them, short of a house Real Envido."""
        envidos, reales, faltas = self.envidos.sum(axis=1).T
        return np.where(faltas > 0, self.falta(side), 2 * envidos + 3 * reales)
