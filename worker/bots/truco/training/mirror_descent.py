"""Magnetic mirror descent: a policy gradient that is pulled towards its own recent average.

Plain self-play circles an equilibrium, and is exploitable wherever it stops. The pull damps that.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import jax
import jax.numpy as jnp
import numpy as np
from numpy.random import Generator

from worker.bots.network import Network
from worker.bots.optimiser import Optimiser
from worker.bots.truco.deck import Array
from worker.bots.truco.position import MOVES
from worker.bots.truco.strategy import softmax_chances
from worker.bots.truco.training.compiled import INPUTS
from worker.bots.truco.training.experience import Experience, Player, Turn, evaluated
from worker.bots.truco.training.tables import Tables

BATCH = 4096
CRITIC_WIDTHS = 64, 64
# Points paid for each nat away from the average, and the share of the average that a step renews.
MAGNET = 0.15
RENEWAL = 0.01


class Schedule(NamedTuple):
    # The learning rate at the start. It falls to zero.
    rate: float
    # Points paid for each nat of entropy, at the start and at the end.
    entropy_bonus: tuple[float, float]
    # The log barrier's weight, at the start and at the end. It keeps unused moves recoverable.
    barrier: tuple[float, float]


EXPLORING = Schedule(2.5e-3, (0.1, 0.01), (0.01, 0.001))
FINE_TUNING = Schedule(8e-4, (0.01, 0.01), (0.001, 0.001))

# Given the learner, plays some rounds. Returns the turns to learn from, and the tables at the end.
Lesson: TypeAlias = Callable[[Player], tuple[list[Turn], Tables]]


def learn(
    start: Network, lesson: Lesson, lessons: int, rng: Generator, schedule: Schedule = EXPLORING
) -> Iterator[Network]:
    """The average strategy after each lesson."""
    strategy, average = Optimiser(start, _strategy_loss), start
    critic = Optimiser(Network.untrained((INPUTS, *CRITIC_WIDTHS, MOVES), rng), _critic_loss)
    for number in range(lessons):
        progress = number / lessons
        rate = schedule.rate * (1 - progress)
        bonus, barrier = (
            first * (last / first) ** progress
            for first, last in (schedule.entropy_bonus, schedule.barrier)
        )
        turns, ended = lesson(partial(softmax_chances, strategy.network))
        steps = 0
        for batch in _batches(list(evaluated(turns, ended, critic.network)), rng):
            batch = jax.device_put(batch)
            critic.step(rate, batch)
            strategy.step(rate, batch, average, bonus, barrier)
            steps += 1
        average = jax.tree.map(partial(_mix, steps * RENEWAL), average, strategy.network)
        yield average


def _mix(share: float, old: Array, new: Array) -> Array:
    mixed: Array = old + share * (new - old)
    return mixed


def _batches(parts: list[Experience], rng: Generator) -> Iterator[Experience]:
    """Shuffled batches of one size, so a few rows are left out or used twice."""
    arrays = [np.concatenate(field) for field in zip(*parts, strict=True)]
    size = len(arrays[0])
    for rows in np.resize(rng.permutation(size), (max(1, round(size / BATCH)), BATCH)):
        yield Experience(*(array.take(rows, axis=0) for array in arrays))


def _critic_loss(critic: Network, batch: Experience) -> Any:
    values = (critic.forward(batch.inputs) * jax.nn.one_hot(batch.move, MOVES)).sum(axis=1)
    return ((values - batch.target) ** 2).mean()


def _strategy_loss(
    strategy: Network, batch: Experience, average: Network, bonus: float, barrier: float
) -> Any:
    logs, average_logs = _log_chances(strategy, batch), _log_chances(average, batch)
    gains = batch.advantages - bonus * logs - MAGNET * (logs - average_logs)
    return -jnp.where(batch.allowed, jnp.exp(logs) * gains + barrier * logs, 0).sum(axis=1).mean()


def _log_chances(network: Network, batch: Experience) -> Any:
    outputs = network.forward(batch.inputs[:, : len(network.weights[0])])
    return jax.nn.log_softmax(jnp.where(batch.allowed, outputs, -60))
