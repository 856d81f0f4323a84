"""Train the networks from nothing, and write them where the expert loads them."""

from argparse import ArgumentParser
from collections.abc import Callable
from copy import deepcopy
from pathlib import Path

import numpy as np

from worker.bots.brisca.deals import HAND, Deals
from worker.bots.brisca.features import features
from worker.bots.brisca.network import WEIGHTS, Network
from worker.bots.brisca.training.critic import MOST_SIDES, with_hidden_cards
from worker.bots.brisca.training.optimiser import Optimiser, untrained
from worker.bots.brisca.training.selfplay import learn, play
from worker.bots.brisca.training.tables import crowd, duel

SEED = 61
BATCHES = 10_500
DEALS_A_BATCH = 256
PLAYER_WIDTHS, CRITIC_WIDTHS = (128, 96, 64), (128, 64)
# At the start of a phase. The rates fall to zero, and the entropy bonus to `LAST_ENTROPY`.
PLAYER_RATE, CRITIC_RATE, ENTROPY = 0.005, 0.004, 0.015
LAST_ENTROPY = 0.003

Tables = Callable[[int, np.random.Generator], Deals]


def train_phase(
    tables: Tables, batches: int, player: Optimiser, critic: Optimiser, rng: np.random.Generator
) -> Network:
    for done in range(batches):
        left = 1 - done / batches
        turns, outcome = play(tables(DEALS_A_BATCH, rng), player.network, critic.network, rng)
        learn(turns, outcome, player, critic, LAST_ENTROPY + left * (ENTROPY - LAST_ENTROPY))
        player.step(PLAYER_RATE * left)
        critic.step(CRITIC_RATE * left)
        if (done + 1) % 500 == 0:
            print(f"{tables.__name__}: {done + 1} of {batches} batches", flush=True)
    return deepcopy(player.network)


def train(seed: int, batches: int) -> tuple[Network, Network]:
    """The network for two seats, and the one that it becomes after training at larger tables."""
    rng = np.random.default_rng(seed)
    sample = duel(1, rng)
    seen = features(sample)
    player = Optimiser(untrained((len(seen), *PLAYER_WIDTHS, HAND), rng))
    inputs = len(with_hidden_cards(sample, seen))
    critic = Optimiser(untrained((inputs, *CRITIC_WIDTHS, MOST_SIDES), rng))
    for_two = train_phase(duel, batches * 2 // 3, player, critic, rng)
    return for_two, train_phase(crowd, batches // 3, player, critic, rng)


def main() -> None:
    parser = ArgumentParser(prog="python -m worker.bots.brisca.training", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--batches", type=int, default=BATCHES)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    for_two, for_more = train(args.seed, args.batches)
    np.savez(args.out, allow_pickle=False, **for_two.to_dict("duel"), **for_more.to_dict("crowd"))


if __name__ == "__main__":
    main()
