"""`python -m worker.bots.truco.training.signs`: what signs are worth to a pair of experts."""

from functools import partial

import click
import numpy as np

from domain.games.truco.options import preset
from worker.bots.network import Network
from worker.bots.truco.strategy import WEIGHTS, expert_chances
from worker.bots.truco.training.matches import format_win_rate, home_wins
from worker.bots.truco.training.tables import undealt_record


@click.command()
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option("--deals", type=click.IntRange(1), default=2000, help="Each is played twice.")
def main(seed: int, deals: int) -> None:
    """Play a pair of experts that make signs against a pair that make none."""
    expert = partial(expert_chances, Network.load(WEIGHTS, "usual"))
    table, rng = undealt_record(preset("traditional", 4), 4), np.random.default_rng(seed)
    wins = home_wins(table, expert, expert, deals, rng, signs=True)
    click.echo(f"The pair that made signs won {format_win_rate(wins)}")


if __name__ == "__main__":
    main()
