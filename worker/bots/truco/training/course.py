"""Proximal policy optimisation, with a reward for mixing that keeps self-play from cycling."""

from collections.abc import Iterator
from dataclasses import fields

import numpy as np
from numpy.random import Generator

from worker.bots.truco.deck import Array
from worker.bots.truco.features import features
from worker.bots.truco.network import Network, mixed
from worker.bots.truco.rounds import Move
from worker.bots.truco.training.descent import Learner
from worker.bots.truco.training.experience import Experience, inputs, play
from worker.bots.truco.training.styles import draw_styles
from worker.bots.truco.training.tables import lesson_tables

BATCH = 1024
RATE = 1.2e-3
# How far one lesson may push the chance of a move, as a ratio.
TRUST = 0.25
# Points paid for each nat of entropy, at the start of the course and at its end.
MIXING = 0.16, 0.03


def train(lessons: int, size: int, rng: Generator) -> Iterator[Network]:
    """The strategy after each lesson, which is eight times `size` rounds."""
    strategy, critic = _beginners(rng)
    for lesson in range(lessons):
        progress = lesson / lessons
        rate = RATE * min(1, 1.3 * (1 - progress))
        mixing = MIXING[0] * (MIXING[1] / MIXING[0]) ** progress
        played = [
            part
            for rounds in lesson_tables(size, rng)
            for part in play(rounds, strategy.network, critic.network, rng)
        ]
        for batch in _batches(played, rng):
            layers = critic.network.layers(batch.inputs)
            error = layers[-1] - (batch.expected + batch.advantage)[:, None]
            critic.descend(layers, error, rate)
            layers = strategy.network.layers(batch.inputs[:, : len(strategy.network.weights[0])])
            strategy.descend(layers, _slope(layers[-1], batch, mixing), rate)
        yield _without_challenger(strategy.network)


def _beginners(rng: Generator) -> tuple[Learner, Learner]:
    sample = next(lesson_tables(1, rng))
    known = features(sample, sample.due).shape[1]
    everything = inputs(sample, sample.due, sample.due, draw_styles(len(sample.due), rng)).shape[1]
    strategy = Learner((known + 1, 128, 96, len(Move)), rng)
    # Otherwise most early rounds would end on a falta or a fold, and teach nothing of the rest.
    strategy.network.biases[-1][[Move.FALTA_ENVIDO, Move.FOLD]] = -2
    return strategy, Learner((everything, 96, 48, 1), rng)


def _batches(played: list[Experience], rng: Generator) -> Iterator[Experience]:
    arrays = [
        np.concatenate([getattr(part, field.name) for part in played])
        for field in fields(Experience)
    ]
    shuffled = rng.permutation(len(arrays[0]))
    for rows in np.array_split(shuffled, max(1, len(shuffled) // BATCH)):
        yield Experience(*(array.take(rows, axis=0) for array in arrays))


def _slope(outputs: Array, batch: Experience, mixing: float) -> Array:
    """The gradient of the loss at the strategy's outputs."""
    chances, made = mixed(outputs, batch.legal), (np.arange(len(outputs)), batch.move)
    ratio = chances[made] / batch.chance
    is_trusted = np.where(batch.advantage > 0, ratio < 1 + TRUST, ratio > 1 - TRUST)
    pull = batch.advantage * np.minimum(ratio, 3) * is_trusted
    logs = np.log(chances + 1e-12)
    entropy = -(chances * logs).sum(axis=1, keepdims=True)
    slope: Array = chances * (pull[:, None] + mixing * (logs + entropy))
    slope[made] -= pull
    # Gradients too small to matter would turn denormal, which is many times slower.
    slope[np.abs(slope) < 1e-9] = 0
    return slope


def _without_challenger(network: Network) -> Network:
    first, *later = network.weights
    return Network([first[:-1], *later], network.biases)
