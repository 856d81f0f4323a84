"""`make bench`: moves a second, and CPU a move. docs/operator/performance.md has the method."""

import asyncio
import json
import subprocess
from collections import defaultdict
from statistics import median

import click

from tests.benchmarks.workload import SocketTable, measure, rounded, served

# Each has the server's settings and the clients' options.
WORKLOADS = {
    "socket": ({}, {"kind": SocketTable}),
    "http": ({}, {}),
    "socket, players": ({}, {"kind": SocketTable, "as_players": True}),
    "http, players": ({}, {"as_players": True}),
    "socket, two processes": ({"TAPETE_API_PROCESSES": 2}, {"kind": SocketTable}),
    "http, two processes": ({"TAPETE_API_PROCESSES": 2}, {}),
}


def peer_figures(command):
    printed = subprocess.run(command, shell=True, check=True, stdout=subprocess.PIPE).stdout
    found = json.loads(printed.splitlines()[-1])["median"]
    return {"moves_per_s": found["moves_per_s"], "cpu_ms_per_move": found["total_cpu_ms_per_move"]}


@click.command()
@click.option("--tables", type=click.IntRange(1, 100), default=32)
@click.option("--seconds", type=click.IntRange(1, 60), default=10)
@click.option("--runs", type=click.IntRange(1, 10), default=3)
@click.option("--only", type=click.Choice(WORKLOADS), multiple=True)
@click.option("--pooled", is_flag=True, help="Share connections between tables, as a proxy does.")
@click.option("--peer", metavar="COMMAND", help="Measures another server, once in each run.")
def main(tables, seconds, runs, only, pooled, peer):
    results = defaultdict(list)
    for _ in range(runs):
        if peers := peer and peer_figures(peer):
            results["peer"].append(peers)
        for name in only or WORKLOADS:
            settings, clients = WORKLOADS[name]
            with served(**settings) as server:
                found = asyncio.run(measure(server, tables, seconds, pooled=pooled, **clients))
            if peers:
                found["times_the_moves"] = found["moves_per_s"] / peers["moves_per_s"]
                found["of_the_cpu"] = found["cpu_ms_per_move"] / peers["cpu_ms_per_move"]
            results[name].append(found)
            print(json.dumps({"workload": name, "run": rounded(found)}), flush=True)
    for name, runs_of in results.items():
        medians = {figure: median(each[figure] for each in runs_of) for figure in runs_of[0]}
        print(json.dumps({"workload": name, "median": rounded(medians)}))


if __name__ == "__main__":
    main()
