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
    default=2200,
    show_default=True,
    help=f"Each is {SIZE:,} rounds.",
)
def main(seed: int, out: Path, lessons: int) -> None:
    """Train the Truco expert."""
    training = train(lessons, SIZE, np.random.default_rng(seed))
    with click.progressbar(training, length=lessons, label="Training") as strategies:
        [strategy] = deque(strategies, maxlen=1)
    save_networks(out, strategy=strategy)


if __name__ == "__main__":
    main()
