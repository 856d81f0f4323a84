"""Many games played through many faults, and what the records say afterwards."""

import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

from domain.times import moment
from service.store.notes import NOTE, NOTES
from service.store.redis import keys
from service.store.redis.streams import Streams
from service.store.sql.store import SqlStore
from tests.faults.agreement import disagreements, feed, ratings
from tests.faults.crowd import Crowd
from tests.faults.havoc import schedule
from tests.faults.insisting import BrokenPromiseError
from tests.faults.receiver import receiving
from tests.support.client import Client, Viewer, ok
from tests.support.servers import wait_until

TABLES_AT_ONCE = 8
LONGEST_STALL_MS = 10_000
# A post to the webhook whose sender was killed is repeated after 30 seconds.
CATCHING_UP_SECONDS = 90
UNLIMITED = {"TAPETE_RATE_LIMIT": "off"}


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
    # The tables' last results, by their ending, and how many of them are rated.
    results: Counter = field(default_factory=Counter)
    rated: int = 0
    jobs_lost: int = 0
    receipts: int = 0
    # These four are by transport: poll, stream or socket.
    seats: Counter = field(default_factory=Counter)
    watchers: Counter = field(default_factory=Counter)
    moves: Counter = field(default_factory=Counter)
    events_heard: Counter = field(default_factory=Counter)
    # For each bot move, the milliseconds since the command before: all, and outside outages.
    bot_waits: list[tuple[int, int]] = field(default_factory=list)


def storm(havoc, folder, rounds, seed, only="", without=None):
    """`only` and `without` choose faults by a part of their names."""
    faults = [each for each in havoc.faults() if only in each.__name__]
    faults = [each for each in faults if not (without and without in each.__name__)]
    report = Report()
    with havoc.running(folder, seed), Client(havoc.url) as client:
        try:
            sittings = _play_through(schedule(faults, rounds, seed), havoc, client, seed, report)
            for sitting in sittings:
                report.problems += [
                    f"{kind}: {sitting.id} {detail}"
                    for kind, detail in _examine(client, sitting, havoc, report)
                ]
            # What follows waits for every table to end, which one that is lost or hung never does.
            report.problems = report.problems or list(_examine_archive(havoc, sittings))
            report.problems = report.problems or list(_examine_results(havoc, client, report))
        except BrokenPromiseError as broken:
            report.problems.append(str(broken))
    return report


def _play_through(faults, havoc, client, seed, report):
    with Crowd(client, TABLES_AT_ONCE, seed) as crowd:
        report.problems, report.retries = crowd.problems, crowd.retries
        wait_until(lambda: len(crowd.sittings) >= TABLES_AT_ONCE)
        for calm, fault in faults:
            time.sleep(calm)
            if crowd.problems:
                break
            began = time.monotonic()
            fault(havoc)
            report.seconds[fault.__name__] += time.monotonic() - began
            report.faults[fault.__name__] += 1
    report.jobs_lost = havoc.jobs_lost
    return crowd.sittings


def _examine_results(havoc, client, report):
    """All must agree: as the faults left it, after a rebuild, and in the spare folder."""

    def problems(client, webhook):
        return [*disagreements(client, webhook.posted), *havoc.erasures.remains(client)]

    yield from _lasting(partial(_unfinished_rebuild, havoc))
    yield from _lasting(partial(problems, client, havoc.webhook))
    results = feed(client)
    before = results, ratings(client, results)
    report.results.update(each[-1]["ending"] for each in results.values())
    report.rated = sum(each[-1]["rated"] for each in results.values())
    havoc.commands.rebuild()
    if (feed(client), ratings(client, results)) != before:
        yield "disagreed: a rebuild changed the feed or the ratings"
    yield from (f"{each}, after a rebuild" for each in problems(client, havoc.webhook))
    if not report.faults["interrupt_restore"]:
        return
    with receiving() as webhook, havoc.commands.restored(webhook.env | UNLIMITED) as server:
        # An import keeps what the webhook has taken, and posts only the rest.
        webhook.posted += havoc.webhook.posted
        with Client(server.url) as spare:
            yield from (f"{each}, restored" for each in _lasting(partial(problems, spare, webhook)))
            if feed(spare) != results:
                yield "disagreed: a restore changed the feed"


def _unfinished_rebuild(havoc):
    is_unfinished = havoc.redis_client.redis.exists(keys.REBUILD_LEASE)
    return ["hung: no worker has finished an interrupted rebuild"] * is_unfinished


def _lasting(find_problems):
    """Those that are still there once the workers have had time to catch up."""
    give_up = time.monotonic() + CATCHING_UP_SECONDS
    while (problems := find_problems()) and time.monotonic() < give_up:
        time.sleep(0.5)
    return problems


def _examine_archive(havoc, sittings):
    """Every table must have left Redis, and have a first result; a played one, its dispute too."""
    streams, sql = Streams(havoc.redis_client), SqlStore(havoc.database.url)
    with suppress(AssertionError):
        wait_until(lambda: not (list(streams.table_ids()) or sql.archive.due(2**62, 1)))
    played = {each.id: each for each in sittings}
    known, in_redis = {*played} | set(havoc.own_tables), set(streams.table_ids())
    logged = sql.results.after(0, 10**9, unlisted_too=True)
    results = Counter(each.table_id for each in logged if not each.revision)
    for stray in {*in_redis, *sql.archive.table_ids(), *results} - known:
        yield f"doubled: {stray} is a table that no client was told of"
    for table_id in known & in_redis:
        yield f"hung: {table_id} has not left Redis"
    for table_id in known - in_redis:
        notes = (NOTE.validate_json(each.json) for each in sql.archive.read(NOTES, table_id))
        found = Counter(type(each).__name__ for each in notes)
        found["result"] = results[table_id]
        wanted = Counter(["result", *["DisputeOpened", "FindingAttached"] * (table_id in played)])
        wanted["DisputeRuled"] = bool(table_id in played and played[table_id].remedy)
        yield from (f"lost: {table_id} lacks a {each}" for each in wanted - found)
        yield from (f"doubled: {table_id} has a {each} too many" for each in found - wanted)
    sql.database.close()


def _examine(client, sitting, havoc, report):
    table = Viewer(client, sitting.id)
    if (answer := table.get()).status_code == 404:
        yield "lost", "is gone"
        return
    if (view := ok(answer))["status"] != "finished":
        yield "hung", f"is {view['status']}"
        return
    if sitting.remedy and (view["ending"], view["winners"]) != _ruled(sitting.remedy):
        yield "lost", f"shows no {sitting.remedy}"
    record = ok(table.get("/record"))
    commands = [event for event in record["events"] if event["command"] == event["seq"]]
    receipts = [receipt for player in sitting.players for receipt in player.receipts]
    waits = list(_bot_waits(commands, havoc.outages))

    yield from _miscounts(commands, receipts)
    audit = ok(client.post("/v1/audits", json={"record": record, "receipts": receipts}))
    if not audit["valid"] or not all(check["ok"] for check in audit["checks"]):
        yield "unsound", audit["checks"]
    recorded = [(event["seq"], event["hash"]) for event in record["events"]]
    for seat, heard in sitting.heard.items():
        if heard != recorded:
            yield "misheard", f"by the {sitting.transports[seat]} of seat {seat}"
    if undone := sitting.seen - set(recorded):
        yield "undone", f"was shown at the events {sorted(undone)}"

    report.stalls += [f"stalled: {sitting.id} for {n} ms" for _, n in waits if n > LONGEST_STALL_MS]
    report.tables[sitting.game] += 1
    report.receipts += len(receipts)
    report.bot_waits += waits
    _count_by_transport(sitting, report)


def _count_by_transport(sitting, report):
    for seat, transport in sitting.transports.items():
        (report.watchers if seat is None else report.seats)[transport] += 1
    for seat, heard in sitting.heard.items():
        report.events_heard[sitting.transports[seat]] += len(heard)
    for player in sitting.players:  # The first receipt is the join's.
        report.moves[sitting.transports[player.seat]] += len(player.receipts) - 1


def _ruled(remedy):
    return ("awarded", [remedy["side"]]) if "side" in remedy else ("annulled", [])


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
