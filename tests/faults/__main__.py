"""`make faults`: the long run."""

import shutil
import sys
import tempfile
import time
import traceback
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import median

import click

from tests.faults.setups import SETUPS
from tests.faults.storm import storm


@click.command()
@click.option("--rounds", type=click.IntRange(min=1), required=True, help="Each has every fault.")
@click.option("--seed", type=int, required=True)
@click.option("--setup", "names", type=click.Choice(SETUPS), multiple=True, default=list(SETUPS))
@click.option("--only", default="", help="Only the faults whose names hold this.")
def main(rounds, seed, names, only):
    folder, began = Path(tempfile.mkdtemp(prefix="tapete-faults-")), time.monotonic()
    click.echo(f"Seed {seed}. Logs and data are in {folder}, which is kept if the run fails.")
    # Side by side, since each spends most of its time waiting for a process to come back.
    with ProcessPoolExecutor(len(names)) as pool:
        runs = [pool.submit(storm, SETUPS[n](), folder / n, rounds, seed, only) for n in names]
    for name, run in zip(names, runs, strict=True):
        click.echo(f"\nSetup: {name}")
        if run.exception():
            traceback.print_exception(run.exception())
        else:
            show(run.result())
    reports = [run.result() for run in runs if not run.exception()]
    problems = [problem for report in reports for problem in report.problems + report.stalls]
    problems += [f"failed: {run.exception()!r}" for run in runs if run.exception()]
    faults, seconds = sum(report.faults.total() for report in reports), time.monotonic() - began
    click.echo(f"\nFaults: {faults}. Seconds: {seconds:.0f}. Problems: {len(problems)}.")
    if problems:
        sys.exit("\n".join(problems))
    shutil.rmtree(folder)


def show(report):
    by_transport = ("seats", "watchers", "moves", "events_heard")
    for name in ("faults", "seconds", "tables", "results", "retries", *by_transport):
        counts = {kind: round(count) for kind, count in sorted(getattr(report, name).items())}
        click.echo(f"{name.replace('_', ' ').capitalize()}: {sum(counts.values())} {counts}")
    click.echo(f"Rated tables: {report.rated}. Receipts: {report.receipts}.")
    click.echo(f"Bot moves: {len(report.bot_waits)}. Jobs thrown away: {report.jobs_lost}.")
    waits = zip(*report.bot_waits, strict=True)
    for name, times in zip(("in all", "outside outages"), waits, strict=False):
        click.echo(f"Wait for a bot, {name}: median {median(times):g} ms, most {max(times)} ms.")


if __name__ == "__main__":
    main()
