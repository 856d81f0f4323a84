"""`python -m worker.bots.truco.training`. With its defaults it makes the strategy that ships."""

from collections import deque
from pathlib import Path

import click
import numpy as np

from worker.bots.network import save_networks
from worker.bots.truco.strategy import WEIGHTS
from worker.bots.truco.training.selfplay import train

SIZE = 2048


@click.command()
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS)
@click.option(
    "--lessons",
    type=click.IntRange(1),
    default=20_000,
    show_default=True,
    help=f"Each is {SIZE:,} rounds. The wary network gets this many, and the usual one a quarter.",
)
def main(seed: int, out: Path, lessons: int) -> None:
    """Train the Truco expert."""
    networks = {}
    for number, (name, count) in enumerate({"usual": -(-lessons // 4), "wary": lessons}.items()):
        training = train(name, count, SIZE, np.random.default_rng([seed, number]))
        with click.progressbar(training, length=count, label=f"Training {name}") as strategies:
            [networks[name]] = deque(strategies, maxlen=1)
    save_networks(out, **networks)


if __name__ == "__main__":
    main()
