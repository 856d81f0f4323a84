"""`python -m worker.bots.truco.training`. With its defaults it makes the strategy that ships."""

from pathlib import Path

import click
import numpy as np

from worker.bots.truco.network import WEIGHTS
from worker.bots.truco.training.ppo import train

SIZE = 1024


@click.command()
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--out", type=click.Path(dir_okay=False, path_type=Path), default=WEIGHTS)
@click.option(
    "--lessons",
    type=click.IntRange(1),
    default=600,
    show_default=True,
    help=f"Each is {8 * SIZE:,} rounds.",
)
def main(seed: int, out: Path, lessons: int) -> None:
    """Train the Truco expert."""
    training = train(lessons, SIZE, np.random.default_rng(seed))
    with click.progressbar(training, length=lessons, label="Training") as strategies:
        *_, strategy = strategies
    strategy.save(out)


if __name__ == "__main__":
    main()
