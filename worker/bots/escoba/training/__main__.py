"""Train the network from nothing, and write it where the expert loads it."""

from argparse import ArgumentParser
from collections import deque
from collections.abc import Callable
from pathlib import Path
from typing import Any

import jax.numpy as jnp
import numpy as np

from worker.bots.escoba.features import FEATURES
from worker.bots.escoba.network import OUTPUTS, WEIGHTS
from worker.bots.escoba.training.compiled import compiled_round
from worker.bots.escoba.training.generation import generation
from worker.bots.network import Floats, Network, save_networks
from worker.bots.optimiser import Optimiser

SEED = 15
GENERATIONS = 2400
WIDTHS = (FEATURES, 192, 96, OUTPUTS)
RATE = 0.002
# Each batch is drawn from a few of the latest generations.
BATCHES_A_GENERATION, BATCH = 24, 1024
REPLAY_GENERATIONS, SOURCES_A_BATCH = 100, 8


def loss(network: Network, turns: Floats) -> Any:
    """The squared errors of the margins that have targets, and of their sum."""
    rows, targets = turns[:, :FEATURES], turns[:, FEATURES:]
    errors = jnp.where(jnp.isnan(targets), 0, network.forward(rows) - targets)
    return ((errors**2).sum(1) + errors.sum(1) ** 2 / 2).mean()


def train(play_round: Callable[..., None], seed: int, generations: int) -> Network:
    rng = np.random.default_rng(seed)
    optimiser = Optimiser(Network.untrained(WIDTHS, rng), loss)
    recent: deque[Floats] = deque(maxlen=REPLAY_GENERATIONS)
    for done in range(generations):
        recent.append(generation(play_round, optimiser.network, rng))
        for _ in range(BATCHES_A_GENERATION):
            sources = (recent[at] for at in rng.integers(len(recent), size=SOURCES_A_BATCH))
            batch = [rng.choice(turns, BATCH // SOURCES_A_BATCH) for turns in sources]
            optimiser.step(RATE * (1 - done / generations), np.vstack(batch))
        if (done + 1) % 20 == 0:
            print(f"{done + 1} of {generations} generations", flush=True)
    return optimiser.network


def main() -> None:
    parser = ArgumentParser(prog="python -m worker.bots.escoba.training", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    save_networks(args.out, margins=train(compiled_round(), args.seed, args.generations))


if __name__ == "__main__":
    main()
