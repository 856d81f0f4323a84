"""`python -m worker.bots.truco.training.attack`: how badly a rival can learn to beat `expert`."""

import time
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import chain
from pathlib import Path

import click
import numpy as np
from numpy.random import Generator

from worker.bots.network import Network
from worker.bots.truco.deck import Array
from worker.bots.truco.position import MOVES
from worker.bots.truco.strategy import WEIGHTS, expert_chances, softmax_chances
from worker.bots.truco.training.experience import Player, Turn, play_round
from worker.bots.truco.training.matches import format_win_rate, home_wins
from worker.bots.truco.training.mirror_descent import learn
from worker.bots.truco.training.selfplay import untrained
from worker.bots.truco.training.tables import TRADITIONAL, Tables, at_any_score

SIZE = 4096


def train_attacker(
    victim: Player, start: Network, lessons: int, size: int, rng: Generator
) -> Iterator[Network]:
    def lesson(learner: Player) -> tuple[list[Turn], Tables]:
        tables = at_any_score(TRADITIONAL.repeat(size), rng)
        turns = play_round(tables, victim, learner, rng)
        return [turn for turn in turns if turn.is_away], tables

    return learn(start, lesson, lessons, rng)


def best_move(network: Network, inputs: Array, allowed: Array) -> Array:
    """Always the likeliest move, since mixing gains nothing against a fixed strategy."""
    chances: Array = np.eye(MOVES)[softmax_chances(network, inputs, allowed).argmax(axis=1)]
    return chances


@click.command()
@click.option("--seed", type=click.IntRange(0), default=1, show_default=True)
@click.option(
    "--lessons",
    type=click.IntRange(1),
    default=4000,
    show_default=True,
    help=f"Each is {SIZE:,} rounds.",
)
@click.option("--deals", type=click.IntRange(1), default=10_000, help="Each is played twice.")
@click.option(
    "--strategy", type=click.Path(exists=True, dir_okay=False, path_type=Path), default=WEIGHTS
)
@click.option(
    "--from-scratch", is_flag=True, help="Start untrained, not from the expert's weights."
)
def main(seed: int, lessons: int, deals: int, strategy: Path, from_scratch: bool) -> None:
    """Train a network against the Truco expert, at traditional rules for two, and then play it."""
    rng, expert = np.random.default_rng(seed), Network.load(strategy, "wary")
    victim, start = partial(expert_chances, expert), untrained(rng) if from_scratch else expert
    training = train_attacker(victim, start, lessons, SIZE, rng)
    # The first lesson also compiles, which is no part of the attack.
    first, began = next(training), time.process_time()
    with click.progressbar(training, length=lessons - 1, label="Training") as attackers:
        [attacker] = deque(chain([first], attackers), maxlen=1)
    minutes = (time.process_time() - began) / 60
    wins = home_wins(TRADITIONAL, partial(best_move, attacker), victim, deals, rng)
    click.echo(f"After {minutes:.1f} minutes of CPU, the attacker won {format_win_rate(wins)}")


if __name__ == "__main__":
    main()
