"""Many games played through many faults, and what the records say afterwards."""

import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import pairwise

from domain.times import moment
from service.store.notes import NOTE, NOTES
from service.store.redis.streams import Streams
from service.store.sql.store import SqlStore
from tests.faults.crowd import Crowd
from tests.faults.havoc import schedule
from tests.support.client import Client, Viewer, ok
from tests.support.servers import wait_until

TABLES_AT_ONCE = 8
LONGEST_STALL_MS = 10_000


@dataclass
class Report:
    """Each problem starts with its kind: lost, doubled, hung, and so on."""

    problems: list[str] = field(default_factory=list)
    # Kept apart from the problems, because a busy machine alone can cause one.
    stalls: list[str] = field(default_factory=list)
    faults: Counter = field(default_factory=Counter)
    seconds: Counter = field(default_factory=Counter)
    tables: Counter = field(default_factory=Counter)
    retries: Counter = field(default_factory=Counter)
    jobs_lost: int = 0
    receipts: int = 0
    events_streamed: int = 0
    # For each bot move, the milliseconds since the command before: all, and outside outages.
    bot_waits: list[tuple[int, int]] = field(default_factory=list)


def storm(havoc, folder, rounds, seed, only=""):
    faults = [fault for fault in havoc.faults() if only in fault.__name__]
    report = Report()
    with havoc.running(folder), Client(havoc.url) as client:
        with Crowd(client, TABLES_AT_ONCE, seed) as crowd:
            wait_until(lambda: len(crowd.sittings) >= TABLES_AT_ONCE)
            for calm, fault in schedule(faults, rounds, seed):
                time.sleep(calm)
                if crowd.problems:
                    break
                began = time.monotonic()
                fault(havoc)
                report.seconds[fault.__name__] += time.monotonic() - began
                report.faults[fault.__name__] += 1
        report.problems += crowd.problems
        report.retries, report.jobs_lost = crowd.retries, havoc.jobs_lost
        for sitting in crowd.sittings:
            report.problems += [
                f"{kind}: {sitting.id} {detail}"
                for kind, detail in _examine(client, sitting, havoc, report)
            ]
        report.problems += _examine_archive(havoc, {sitting.id for sitting in crowd.sittings})
    return report


def _examine_archive(havoc, played):
    """Every table must have left Redis, and have one result; a played one, its dispute too."""
    streams, sql = Streams(havoc.redis_client), SqlStore(havoc.database.url)
    with suppress(AssertionError):
        wait_until(lambda: not (list(streams.table_ids()) or sql.archive.due(2**62, 1)))
    known, in_redis = played | set(havoc.own_tables), set(streams.table_ids())
    results = Counter(each.table_id for each in sql.results.after(0, 10**9, unlisted_too=True))
    for stray in {*in_redis, *sql.archive.table_ids(), *results} - known:
        yield f"doubled: {stray} is a table that no client was told of"
    for table_id in known & in_redis:
        yield f"hung: {table_id} has not left Redis"
    for table_id in known - in_redis:
        notes = (NOTE.validate_json(each.json) for each in sql.archive.read(NOTES, table_id))
        found = Counter(type(each).__name__ for each in notes)
        found["result"] = results[table_id]
        wanted = Counter(["result", *["DisputeOpened", "FindingAttached"] * (table_id in played)])
        yield from (f"lost: {table_id} lacks a {each}" for each in wanted - found)
        yield from (f"doubled: {table_id} has a {each} too many" for each in found - wanted)
    sql.database.close()


def _examine(client, sitting, havoc, report):
    table = Viewer(client, sitting.id)
    if (answer := table.get()).status_code == 404:
        yield "lost", "is gone"
        return
    if (status := ok(answer)["status"]) != "finished":
        yield "hung", f"is {status}"
        return
    record = ok(table.get("/record"))
    commands = [event for event in record["events"] if event["command"] == event["seq"]]
    receipts = [receipt for player in sitting.players for receipt in player.receipts]
    waits = list(_bot_waits(commands, havoc.outages))

    yield from _miscounts(commands, receipts)
    audit = ok(client.post("/v1/audits", json={"record": record, "receipts": receipts}))
    if not audit["valid"] or not all(check["ok"] for check in audit["checks"]):
        yield "unsound", audit["checks"]
    for seat, heard in sitting.heard.items():
        if _is_misheard(heard, record["events"], havoc.rewinds):
            yield "misheard", f"by the stream of seat {seat}"

    report.stalls += [f"stalled: {sitting.id} for {n} ms" for _, n in waits if n > LONGEST_STALL_MS]
    report.tables[sitting.game] += 1
    report.receipts += len(receipts)
    report.events_streamed += sum(map(len, sitting.heard.values()))
    report.bot_waits += waits


def _is_misheard(heard, events, rewinds):
    """A stream must give the record exactly, but for the numbers that a failover used twice."""
    recorded = {event["seq"]: event["hash"] for event in events}
    undone = {
        seq
        for seq, hashed, at in heard
        if recorded.get(seq) != hashed and any(start <= at <= end for start, end in rewinds)
    }
    lasting = [(seq, hashed) for seq, hashed, _ in heard if seq not in undone]
    return lasting != [(seq, hashed) for seq, hashed in recorded.items() if seq not in undone]


def _miscounts(commands, receipts):
    recorded = Counter(event["data"]["seat"] for event in commands if event["actor"] == "seat")
    acknowledged = Counter(receipt["seat"] for receipt in receipts)
    for seat, number in (acknowledged - recorded).items():
        yield "lost", f"{number} commands of seat {seat}"
    for seat, number in (recorded - acknowledged).items():
        yield "doubled", f"{number} commands of seat {seat} have no receipt"


def _bot_waits(commands, outages):
    for before, command in pairwise(commands):
        if command["actor"] == "bot":
            start, end = moment(before["at"]), moment(command["at"])
            out = sum(max(0, min(end, up) - max(start, down)) for down, up in outages)
            yield end - start, end - start - out
