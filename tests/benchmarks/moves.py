"""`make bench`: moves a second, and CPU a move. docs/operator/performance.md has the method."""

import asyncio
import json
from statistics import median

import click

from tests.benchmarks.workload import measure, rounded, served


@click.command()
@click.option("--tables", type=click.IntRange(1, 256), default=32)
@click.option("--seconds", type=click.IntRange(1, 60), default=15)
@click.option("--runs", type=click.IntRange(1, 10), default=3)
@click.option("--pooled", is_flag=True, help="Share connections between tables, as a proxy does.")
def main(tables, seconds, runs, pooled):
    results = []
    for _ in range(runs):
        with served() as server:
            results.append(asyncio.run(measure(server, tables, seconds, pooled=pooled)))
        print(json.dumps({"run": rounded(results[-1])}), flush=True)
    medians = {name: median(result[name] for result in results) for name in results[0]}
    print(json.dumps({"tables": tables, "seconds": seconds, "median": rounded(medians)}))


if __name__ == "__main__":
    main()
