"""`make faults`: the long run."""

import shutil
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import click

from tests.faults.storm import storm


@click.command()
@click.option("--rounds", type=click.IntRange(min=1), required=True, help="Each has ten faults.")
@click.option("--seed", type=int, required=True)
def main(rounds, seed):
    folder, began = Path(tempfile.mkdtemp(prefix="tapete-faults-")), time.monotonic()
    click.echo(f"Seed {seed}. Logs and data are in {folder}, which is kept if the run fails.")
    report = storm(folder, rounds, seed)
    for name in ("faults", "tables", "retries"):
        counts = getattr(report, name)
        click.echo(f"{name.title()}: {counts.total()} {dict(sorted(counts.items()))}")
    click.echo(f"Receipts: {report.receipts}. Events streamed: {report.events_streamed}.")
    click.echo(f"Bot moves: {len(report.bot_waits)}. Jobs thrown away: {report.jobs_lost}.")
    waits = zip(*report.bot_waits, strict=True)
    for name, times in zip(("in all", "outside outages"), waits, strict=False):
        click.echo(f"Wait for a bot, {name}: median {median(times):g} ms, most {max(times)} ms.")
    click.echo(f"Seconds: {time.monotonic() - began:.0f}. Problems: {len(report.problems)}.")
    if report.problems:
        sys.exit("\n".join(report.problems))
    shutil.rmtree(folder)


main()
