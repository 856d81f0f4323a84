"""What a review says of each level of play, and the CPU that it takes.

python -m tests.benchmarks.review [GAME ...]
"""

import sys
import time
from random import Random
from statistics import fmean

from domain.table.commands import Act
from tests.support.tables import MemoryTable
from worker.advice.adviser import adviser_for, judge

LEVELS = ("random", "basic", "expert")
# Traditional rules and two seats: the options, and how many games.
TABLES = {
    "brisca": ({"target": 1}, 6),
    "escoba": ({"target": None}, 12),
    "truco": ({"target": 15}, 4),
    "dedo_cagado": ({}, 40),
}


def reviewed_games(game, level):
    """For each game against `basic`, the judgements of this level's moves and their CPU seconds."""
    options, games = TABLES[game]
    for number in range(games):
        rng, judgements, seconds = Random(f"{game} {number}"), [], 0
        table = MemoryTable(game, 2, "traditional", options, rng.randbytes(32)).filled()
        while not table.state.closing:
            if (seat := table.mover) != number % 2:
                table.step("basic", rng)
                continue
            action, began = table.choice(seat, level, rng), time.process_time()
            judgements.append(judge(table.observation(seat), action))
            seconds += time.process_time() - began
            table.do(Act(seat, action))
        yield judgements, seconds


def main(games):
    print("| Game | Level | Moves | Mean cost | Doubtful | Mistakes | CPU-s a game | At worst |")
    for game in games:
        adviser_for(game)
        for level in LEVELS:
            reviews, seconds = zip(*reviewed_games(game, level), strict=True)
            moves = [each for review in reviews for each in review]
            cells = [game, level, str(len(moves)), f"{fmean(each.cost for each in moves):.2%}"]
            for verdict in ("doubtful", "mistake"):
                cells.append(f"{fmean(each.verdict == verdict for each in moves):.0%}")
            print("|", " | ".join([*cells, f"{fmean(seconds):.2f}", f"{max(seconds):.2f}"]), "|")


if __name__ == "__main__":
    main(sys.argv[1:] or TABLES)
