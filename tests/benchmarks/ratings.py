"""`python -m tests.benchmarks.ratings`: what a result and a remedy cost after a long log."""

import tempfile
import threading
import time
from contextlib import closing
from random import Random

import click

from tests.support.rated_log import RatedLog, result_of

TICK_SECONDS = 0.01


def measure(name, log, *results):
    """Rate these, beside a thread that wakes as the follower's clocks do."""
    log.add(*results)
    done, delays = threading.Event(), [0.0]

    def tick():
        while not done.is_set():
            before = time.monotonic()
            time.sleep(TICK_SECONDS)
            delays.append(time.monotonic() - before - TICK_SECONDS)

    (ticker := threading.Thread(target=tick)).start()
    began, cpu = time.monotonic(), time.thread_time()
    log.ratings.catch_up()
    took, cpu = time.monotonic() - began, time.thread_time() - cpu
    done.set()
    ticker.join()
    click.echo(f"{name}: {took:.3f} s, {cpu:.3f} CPU-s, longest delay {max(delays) * 1000:.0f} ms")


@click.command()
@click.option("--results", default=100_000)
@click.option("--players", default=2_000)
def main(results, players):
    rng, ids = Random(0), [f"{number:020x}" for number in range(players)]
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(RatedLog(f"sqlite:///{folder}/db")) as log,
    ):
        # Few are kept, since the garbage collector would stop every thread to go through them.
        kept = {1: result_of("ab")}
        log.add(kept[1])
        for start in range(1, results, 1000):
            numbers = range(start, min(start + 1000, results))
            log.add(*(made := [result_of(rng.sample(ids, 2), at=n * 60_000) for n in numbers]))
            kept[start + 1] = made[0]
        measure("The whole log", log, result_of("ab"))
        measure("A new result", log, result_of(ids[:2], at=results * 60_000))
        numbers = sorted(kept)
        for number in (1, numbers[-1], numbers[len(numbers) * 9 // 10], 2):
            annulled = kept[number].model_copy(update={"ending": "annulled", "winners": ()})
            measure(f"Annulling game {number}", log, annulled)


if __name__ == "__main__":
    main()
