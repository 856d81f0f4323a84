"""`python -m worker.bots.truco.training`. With its defaults it makes the strategy that ships."""

from collections import deque
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import click
import numpy as np

from worker.bots.network import Network, save_networks
from worker.bots.truco.strategy import WEIGHTS
from worker.bots.truco.training.selfplay import fine_tune, train

SIZE = 2048


@click.command()
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS)
@click.option(
    "--lessons",
    type=click.IntRange(1),
    default=20_000,
    show_default=True,
    help=f"Each is {SIZE:,} rounds. The wary network gets this many, and three tenths as many"
    " of fine-tuning. The usual one gets a quarter.",
)
def main(seed: int, out: Path, lessons: int) -> None:
    """Train the Truco expert."""
    rngs = [np.random.default_rng([seed, stage]) for stage in range(3)]
    usual = _trained("Training usual", partial(train, "usual"), -(-lessons // 4), rngs[0])
    wary = _trained("Training wary", partial(train, "wary"), lessons, rngs[1])
    wary = _trained("Fine-tuning wary", partial(fine_tune, wary), -(-lessons * 3 // 10), rngs[2])
    save_networks(out, usual=usual, wary=wary)


def _trained(
    label: str, stage: Callable[..., Iterator[Network]], lessons: int, rng: np.random.Generator
) -> Network:
    with click.progressbar(stage(lessons, SIZE, rng), length=lessons, label=label) as networks:
        return deque(networks, maxlen=1)[0]


if __name__ == "__main__":
    main()
