"""`make bench-greedy`: what a greedy client costs the people at other tables."""

import asyncio
import json
import time
from contextlib import suppress
from statistics import median

import psutil

from tests.benchmarks.scale import ENDLESS, Seated, bot_answer_times, milliseconds
from tests.benchmarks.wire import Connection
from tests.benchmarks.workload import rounded, served
from tests.support.rig import Rig

BOTS = {"game": "escoba", "seats": 4, "options": {"target": 1000}}
BOTS["bots"] = dict.fromkeys("0123", "basic")


async def beside_600_tables_of_bots():
    with served() as server:
        connection = await Connection.open(server.port)
        crowd = [await connection.request("POST", "/v1/tables", BOTS) for _ in range(600)]
        answers = await bot_answer_times(server, "expert", 60)
        table = await Seated.at(connection, ENDLESS)

        async def finding():
            dispute = {"round": 1, "reason": "The deal"}
            await table.request("POST", f"{table.path}/disputes", dispute, table.tokens[0])
            while not (await table.get("/disputes"))["disputes"][-1]["finding"]:
                await asyncio.sleep(0.02)

        findings = [await milliseconds(finding()) for _ in range(10)]
        views = [await connection.request("GET", f"/v1/tables/{each['id']}") for each in crowd]
    return {
        "expert_p50_ms": median(answers),
        "expert_max_ms": max(answers),
        "finding_max_ms": max(findings),
        "fewest_moves_at_a_bot_table": min(view["turn"] for view in views) - 1,
    }


def megabytes(server):
    root, total = psutil.Process(server.process.pid), 0
    for process in (root, *root.children(recursive=True)):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total / 1e6


async def beside_audits_of_20_000_events():
    with served() as server:
        database = f"sqlite:///{server.data}/tapete.db"
        rig = Rig(server.redis_url, signing_key=server.signing_key, database_url=database)
        rig.time = time.time_ns() // 1_000_000
        table_id, players = rig.start(rules="traditional", options=ENDLESS["options"])
        while rig.play(players, moves=500)[-1].seq < 20_000:
            pass
        table = await Seated.at(await Connection.open(server.port), ENDLESS)
        calm = [await table.move() for _ in range(300)]
        paths = [f"/v1/tables/{table_id}/{each}" for each in ["audit"] * 40 + ["rounds"] * 100]
        connections = [await Connection.open(server.port) for _ in paths]
        before, busy, began = megabytes(server), [], time.perf_counter()
        asked = zip(connections, paths, strict=True)
        requests, peak = asyncio.gather(*(each.request("GET", path) for each, path in asked)), 0
        while not requests.done():
            busy += [await table.move() for _ in range(10)]
            peak = max(peak, megabytes(server))
        await requests
        return {
            "calm_move_ms": median(calm),
            "busy_move_ms": median(busy),
            "growth_mb": peak - before,
            "all_answered_s": time.perf_counter() - began,
        }


if __name__ == "__main__":
    for part in (beside_600_tables_of_bots, beside_audits_of_20_000_events):
        print(json.dumps({part.__name__: rounded(asyncio.run(part()))}), flush=True)
