"""`make bench-standings`: reading a tournament of 256 at its end, against at its start.

Twins are made on one server, and one is played out. They are then read in turn.
"""

import json
import statistics
import time
from contextlib import closing
from types import SimpleNamespace

import click

from tests.benchmarks.workload import rounded, served
from tests.quick.database.club import Member
from tests.quick.database.cup import Cup
from tests.support.client import Client, ok

ENTRIES, WARM_READS, RESTARTS = 256, 40, 5
READS = {"standings": "?matches=false", "with_matches": "", "csv": "/standings.csv"}


def twins(client, format):
    def member(name):
        return Member(client, **ok(client.post("/v1/players", json={"name": name})))

    site = SimpleNamespace(client=client, member=member, work=lambda: None)
    terms = {"format": format, "check_in_seconds": 86_400}
    return {moment: Cup(site, ENTRIES, **terms).start() for moment in ("start", "end")}


def play_out(cup):
    view, played = cup.view(), set()
    while view["status"] == "playing":
        for match in view["matches"]:
            if match["tables"] and match["id"] not in played:
                played.add(match["id"])
                cup.play(match["id"], match["entries"][0])
        view = cup.view(f"?after={view['version']}&wait=25")


def milliseconds(cup, path):
    began = time.perf_counter()
    cup.send("GET", path).raise_for_status()
    return (time.perf_counter() - began) * 1000


def report(name, timings):
    start, end = map(statistics.median, zip(*timings, strict=True))
    figures = {"start_ms": start, "end_ms": end, "ratio": end / start}
    print(json.dumps({name: rounded(figures)}), flush=True)


def in_fresh_process(server, cups, empty):
    """An empty tournament is read first, to load all that is not a tournament's own."""
    server.restart()
    empty.view()
    return [milliseconds(cup, READS["standings"]) for cup in cups.values()]


@click.command()
def main():
    for format in ("knockout", "groups"):
        settings = {"TAPETE_RATE_LIMIT": "off", "TAPETE_API_PROCESSES": 1}
        with served(**settings) as server, closing(Client(server.url)) as client:
            cups = twins(client, format)
            play_out(cups["end"])
            for name, path in READS.items():
                reads = ([milliseconds(c, path) for c in cups.values()] for _ in range(WARM_READS))
                report(f"{format} {name}", reads)
            empty = Cup(cups["end"].server)
            report(
                f"{format} first_read",
                (in_fresh_process(server, cups, empty) for _ in range(RESTARTS)),
            )


if __name__ == "__main__":
    main()
