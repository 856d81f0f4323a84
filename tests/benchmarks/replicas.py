"""What TAPETE_WAIT_REPLICAS=1 costs: two servers on one primary and replica, measured in turn."""

import asyncio
import json
import tempfile
from pathlib import Path
from statistics import median

import click

from tests.benchmarks.workload import measure, rounded, served
from tests.support.replicas import Pair


@click.command()
@click.option("--tables", type=click.IntRange(1, 256), default=16)
@click.option("--seconds", type=click.IntRange(1, 60), default=3)
@click.option("--runs", type=click.IntRange(1, 10), default=5)
def main(tables, seconds, runs):
    with tempfile.TemporaryDirectory() as folder, Pair(Path(folder)) as pair:
        url, ratios = f"redis://127.0.0.1:{pair.primary.port}", []
        with (
            served(REDIS_URL=f"{url}/0") as plain,
            served(REDIS_URL=f"{url}/1", TAPETE_WAIT_REPLICAS=1) as waiting,
        ):
            for server in (plain, waiting):  # `measure` looks there for Redis's process.
                (server.data / "run/redis.pid").write_text(str(pair.primary.process.pid))
            for _ in range(runs):
                at_0, at_1 = (asyncio.run(measure(s, tables, seconds, 1)) for s in (plain, waiting))
                ratios.append({name: at_1[name] / at_0[name] for name in ("moves_per_s", "p50_ms")})
                print(
                    json.dumps({"at_0": round(at_0["moves_per_s"]), "ratios": rounded(ratios[-1])})
                )
    print(json.dumps({"median": rounded({n: median(r[n] for r in ratios) for n in ratios[0]})}))


if __name__ == "__main__":
    main()
