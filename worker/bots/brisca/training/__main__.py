"""Train the networks from nothing, and write them where the expert loads them."""

from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

from worker.bots.brisca.deals import HAND, Deals
from worker.bots.brisca.features import features
from worker.bots.brisca.network import WEIGHTS
from worker.bots.brisca.training.critic import MOST_SIDES, with_hidden_cards
from worker.bots.brisca.training.losses import critic_loss, player_loss
from worker.bots.brisca.training.selfplay import Turns, play
from worker.bots.brisca.training.tables import crowd, duel
from worker.bots.network import Network, save_networks
from worker.bots.optimiser import Optimiser

SEED = 61
BATCHES = 3_000
DEALS_A_BATCH = 512
TURNS_A_STEP = 2_048
PLAYER_WIDTHS, CRITIC_WIDTHS = (128, 96, 64), (128, 64)
# A phase starts with these. The rates fall to zero, and the entropy bonus to `LAST_ENTROPY`.
PLAYER_RATE, CRITIC_RATE, ENTROPY = 0.003, 0.003, 0.015
LAST_ENTROPY = 0.003

Tables = Callable[[int, np.random.Generator], Deals]


def shuffled(played: list[Turns], rng: np.random.Generator) -> Iterator[Turns]:
    """The turns for each step. The last is filled up from the first, as all must be one size."""
    arrays = [np.concatenate(parts) for parts in zip(*played, strict=True)]
    order = rng.permutation(len(arrays[0]))
    for rows in np.resize(order, (-(-len(order) // TURNS_A_STEP), TURNS_A_STEP)):
        yield Turns(*(array.take(rows, axis=0) for array in arrays))


def train_phase(
    tables: Tables, batches: int, player: Optimiser, critic: Optimiser, rng: np.random.Generator
) -> Network:
    for done in range(batches):
        left = 1 - done / batches
        entropy_bonus = LAST_ENTROPY + left * (ENTROPY - LAST_ENTROPY)
        played = play(tables(DEALS_A_BATCH, rng), player.network, critic.network, rng)
        for step, turns in enumerate(shuffled(played, rng)):
            player.step(PLAYER_RATE * left, turns, entropy_bonus)
            # The turns of one deal tell the critic much the same, so half of them are enough.
            if step % 2 == 0:
                critic.step(CRITIC_RATE * left, turns)
        if (done + 1) % 100 == 0:
            print(f"{tables.__name__}: {done + 1} of {batches} batches", flush=True)
    return player.network


def train(seed: int, batches: int) -> tuple[Network, Network]:
    """The network for two seats, and the one that it becomes after training at larger tables."""
    rng = np.random.default_rng(seed)
    sample = duel(1, rng)
    seen = features(sample)
    player = Optimiser(Network.untrained((len(seen), *PLAYER_WIDTHS, HAND), rng), player_loss)
    inputs = len(with_hidden_cards(sample, seen))
    critic = Optimiser(Network.untrained((inputs, *CRITIC_WIDTHS, MOST_SIDES), rng), critic_loss)
    for_two = train_phase(duel, batches * 3 // 5, player, critic, rng)
    return for_two, train_phase(crowd, batches * 2 // 5, player, critic, rng)


def main() -> None:
    parser = ArgumentParser(prog="python -m worker.bots.brisca.training", description=__doc__)
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--batches", type=int, default=BATCHES)
    parser.add_argument("--out", type=Path, default=WEIGHTS)
    args = parser.parse_args()
    for_two, for_more = train(args.seed, args.batches)
    save_networks(args.out, duel=for_two, crowd=for_more)


if __name__ == "__main__":
    main()
