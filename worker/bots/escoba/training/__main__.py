"""Train the network from nothing, and write it where the expert loads it."""

from argparse import ArgumentParser
from collections import deque
from collections.abc import Callable
from inspect import getmembers, isfunction
from pathlib import Path
from typing import NamedTuple

import numpy as np

from domain.games.escoba.options import preset
from worker.bots.escoba import features, inference, position, replies
from worker.bots.escoba.features import FEATURES
from worker.bots.escoba.from_view import rules_of
from worker.bots.escoba.network import OUTPUTS, WEIGHTS, Floats, Network
from worker.bots.escoba.position import Rules
from worker.bots.escoba.training import rivals, selfplay
from worker.bots.escoba.training.optimiser import Optimiser, untrained, widened
from worker.bots.escoba.training.rivals import Rivals, draw_rivals, no_rivals

SEED = 15
GENERATIONS = 480
# After playing itself, the network plays rivals for this many times as long.
RATIO = 3
ROUNDS_A_GENERATION = 500
REPLAY_GENERATIONS = 30
BATCH = 512
EXPLORATION_NOISE = 0.1

# The commonest tables with their shares of the rounds. The rest have options drawn at random.
COMMON_RULES = (
    (rules_of(preset("traditional", 2), 2), 0.45),
    (rules_of(preset("house", 2), 2), 0.25),
    (rules_of(preset("traditional", 4), 4), 0.15),
)


def compiled_round() -> Callable[..., None]:
    """The expert runs these same modules, so they cannot carry numba's decorators themselves.

    Nothing is cached, since numba would not notice a change to any file but the outermost.
    """
    from numba import njit, types
    from numba.extending import overload_method, register_jitable

    overload_method(types.Integer, "bit_count")(lambda cards: _bit_count)
    for module in (position, inference, replies, features, rivals, selfplay):
        for _, function in getmembers(module, isfunction):
            if function.__module__ == module.__name__:
                register_jitable(function)
    compiled: Callable[..., None] = njit(selfplay.play_round)
    return compiled


def _bit_count(cards):  # type: ignore[no-untyped-def]
    """numba lacks `int.bit_count`, and would refuse a stand-in that had annotations."""
    count = 0
    while cards:
        cards &= cards - 1
        count += 1
    return count


def draw_rules(rng: np.random.Generator) -> Rules:
    luck = rng.random()
    for rules, share in COMMON_RULES:
        if (luck := luck - share) < 0:
            return rules
    seats, duty, scoring = int(rng.integers(2, 7)), rng.integers(3), rng.integers(3)
    return Rules(
        seats=seats,
        sides=int(rng.choice([sides for sides in range(2, 7) if seats % sides == 0])),
        deck=int(rng.choice([36, 40, 40, 48])),
        card_must_capture=bool(duty == 0),
        hand_must_capture=bool(duty == 1),
        penalty=int(rng.choice([0, 1, 1, 2])) if duty == 2 else 0,
        sweep_of_four=rng.random() < 0.25,
        setenta=bool(scoring == 0),
        fournier=bool(scoring == 1),
    )


class Phase(NamedTuple):
    """Whom a network plays, and how fast it learns from that."""

    rivals: Callable[[Rules, np.random.Generator], Rivals]
    rate: float
    batches_a_generation: int


AGAINST_ITSELF = Phase(no_rivals, 0.0015, 100)
AGAINST_RIVALS = Phase(draw_rivals, 0.0006, 50)


def generation(
    play_round: Callable[..., None], network: Network, phase: Phase, rng: np.random.Generator
) -> Floats:
    """A row for each turn that the network played: its features, and then its targets."""
    turns = []
    for _ in range(ROUNDS_A_GENERATION):
        rules = draw_rules(rng)
        others = phase.rivals(rules, rng)
        rows = np.empty((rules.deck - 4, FEATURES), np.float32)
        targets = np.empty((len(rows), OUTPUTS), np.float32)
        noise = EXPLORATION_NOISE * rng.standard_normal((len(rows), 8), np.float32)
        play_round(network, rules, others, rng.permutation(rules.deck), noise, rows, targets)
        is_own = others.seats >> np.arange(len(rows)) % rules.seats & 1 == 0
        turns.append(np.hstack([rows[is_own, : len(network.first)], targets[is_own]]))
    return np.vstack(turns)


def train(
    play_round: Callable[..., None],
    network: Network,
    phase: Phase,
    generations: int,
    rng: np.random.Generator,
) -> Network:
    optimiser = Optimiser(network)
    recent: deque[Floats] = deque(maxlen=REPLAY_GENERATIONS)
    for done in range(generations):
        recent.append(generation(play_round, optimiser.network, phase, rng))
        rate = phase.rate * (1 - done / generations)
        for _ in range(phase.batches_a_generation):
            turns = recent[rng.integers(len(recent))]
            batch = turns[rng.integers(len(turns), size=BATCH)]
            optimiser.learn(batch[:, :-OUTPUTS], batch[:, -OUTPUTS:], rate)
        if (done + 1) % 20 == 0:
            print(f"{done + 1} of {generations} generations", flush=True)
    return optimiser.network


def main() -> None:
    parser = ArgumentParser(prog="python -m worker.bots.escoba.training", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--generations", type=int, default=GENERATIONS)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    play_round, rng = compiled_round(), np.random.default_rng(args.seed)
    network = train(play_round, untrained(rng), AGAINST_ITSELF, args.generations, rng)
    rng = np.random.default_rng(args.seed)
    network = train(play_round, widened(network), AGAINST_RIVALS, RATIO * args.generations, rng)
    np.savez(args.out, allow_pickle=False, **network._asdict())


if __name__ == "__main__":
    main()
