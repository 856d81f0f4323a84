"""Proximal policy optimisation, with an entropy bonus that keeps self-play from cycling."""

from collections.abc import Iterator
from dataclasses import fields

import numpy as np
from numpy.random import Generator

from worker.bots.truco.deck import Array
from worker.bots.truco.features import features
from worker.bots.truco.network import Network, move_chances
from worker.bots.truco.rounds import Move
from worker.bots.truco.training.experience import Experience, inputs, play
from worker.bots.truco.training.optimiser import Optimiser
from worker.bots.truco.training.styles import draw_styles
from worker.bots.truco.training.tables import training_tables

BATCH = 1024
RATE = 1.2e-3
# How far one iteration may change the chance of a move, as a ratio.
CLIP_RANGE = 0.25
# Points paid for each nat of entropy, at the start of training and at its end.
ENTROPY_BONUS = 0.16, 0.03


def train(iterations: int, size: int, rng: Generator) -> Iterator[Network]:
    """The strategy after each iteration, which is eight times `size` rounds."""
    strategy, critic = _untrained(rng)
    for iteration in range(iterations):
        progress = iteration / iterations
        rate = RATE * min(1, 1.3 * (1 - progress))
        entropy_bonus = ENTROPY_BONUS[0] * (ENTROPY_BONUS[1] / ENTROPY_BONUS[0]) ** progress
        played = [
            part
            for rounds in training_tables(size, rng)
            for part in play(rounds, strategy.network, critic.network, rng)
        ]
        for batch in _batches(played, rng):
            layers = critic.network.layers(batch.inputs)
            error = layers[-1] - (batch.expected + batch.advantage)[:, None]
            critic.step(layers, error, rate)
            layers = strategy.network.layers(batch.inputs[:, : len(strategy.network.weights[0])])
            strategy.step(layers, _policy_gradient(layers[-1], batch, entropy_bonus), rate)
        yield _without_challenger(strategy.network)


def _untrained(rng: Generator) -> tuple[Optimiser, Optimiser]:
    sample = next(training_tables(1, rng))
    known = features(sample, sample.due).shape[1]
    everything = inputs(sample, sample.due, sample.due, draw_styles(len(sample.due), rng)).shape[1]
    strategy = Optimiser((known + 1, 128, 96, len(Move)), rng)
    # Otherwise most early rounds would end on a falta or a fold, and teach nothing of the rest.
    strategy.network.biases[-1][[Move.FALTA_ENVIDO, Move.FOLD]] = -2
    return strategy, Optimiser((everything, 96, 48, 1), rng)


def _batches(played: list[Experience], rng: Generator) -> Iterator[Experience]:
    arrays = [
        np.concatenate([getattr(part, field.name) for part in played])
        for field in fields(Experience)
    ]
    shuffled = rng.permutation(len(arrays[0]))
    for rows in np.array_split(shuffled, max(1, len(shuffled) // BATCH)):
        yield Experience(*(array.take(rows, axis=0) for array in arrays))


def _policy_gradient(outputs: Array, batch: Experience, entropy_bonus: float) -> Array:
    """The gradient of the loss at the strategy's outputs."""
    chances, made = move_chances(outputs, batch.legal), (np.arange(len(outputs)), batch.move)
    ratio = chances[made] / batch.chance
    is_unclipped = np.where(batch.advantage > 0, ratio < 1 + CLIP_RANGE, ratio > 1 - CLIP_RANGE)
    pull = batch.advantage * np.minimum(ratio, 3) * is_unclipped
    logs = np.log(chances + 1e-12)
    entropy = -(chances * logs).sum(axis=1, keepdims=True)
    delta: Array = chances * (pull[:, None] + entropy_bonus * (logs + entropy))
    delta[made] -= pull
    # Gradients too small to matter would turn denormal, which is many times slower.
    delta[np.abs(delta) < 1e-9] = 0
    return delta


def _without_challenger(network: Network) -> Network:
    first, *later = network.weights
    return Network([first[:-1], *later], network.biases)
