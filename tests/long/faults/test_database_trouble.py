"""Real processes, while the archiver is killed or the database fails."""

import sys
from contextlib import ExitStack

import psutil
import pytest

from service.store.entries import EVENTS
from service.store.notes import NOTE
from tests.faults.databases import Postgresql, Sqlite
from tests.faults.halting_follower import STEPS
from tests.quick.database.club import DISPUTE
from tests.support.client import Client, ok
from tests.support.rig import Rig
from tests.support.roles import Api, environment
from tests.support.servers import TAPETE, Background, Server, wait_until


def resign(table):
    ok(table.players[0].post("/resignation"))
    return ok(table.get("/record"))


def dispute(table):
    ok(table.players[0].post("/disputes", DISPUTE))


def assert_archived_once(client, service, records, disputes):
    """Each record as it was in Redis, one result, and each dispute with one finding."""

    def notes(table_id):
        return sorted(
            type(NOTE.validate_json(each)).__name__ for each in service.log.whole(table_id).notes
        )

    for record in records:
        table_id = record["table"]
        wait_until(lambda id=table_id: not service.streams.exists(EVENTS, id))
        wait_until(lambda id=table_id: notes(id).count("FindingAttached") >= disputes)
        assert notes(table_id) == ["DisputeOpened"] * disputes + ["FindingAttached"] * disputes
        assert ok(client.get(f"/v1/tables/{table_id}/record")) == record
    ids = sorted(record["table"] for record in records)
    assert sorted(each["table"] for each in ok(client.get("/v1/results"))["results"]) == ids
    assert sorted(each["id"] for each in client.listing(status="finished")) == ids
    service.close()


def test_a_kill_at_any_step_of_archiving_loses_and_doubles_nothing(
    rig, redis_url, database_url, tmp_path
):
    settings = {"database_url": database_url, "archive_after_seconds": 0}
    env, service = environment(redis_url, **settings), Rig(redis_url, **settings).service

    def worker(part):
        return Background([TAPETE, "worker", "--only", part], tmp_path / f"{part}.log", env)

    with ExitStack() as stack:
        stack.enter_context(worker("findings"))
        api = stack.enter_context(Api(tmp_path / "api.log", redis_url, **settings))
        client, records = stack.enter_context(api.client()), []
        for step in STEPS:
            table = client.start()
            command = [sys.executable, "-m", "tests.faults.halting_follower", step, table.id]
            with Background(command, tmp_path / "halting.log", env) as follower:
                records.append(resign(table))
                process = psutil.Process(follower.process.pid)
                try:
                    wait_until(lambda p=process: p.status() == psutil.STATUS_STOPPED)
                    is_copied = service.database.required().archive.head(table.id) is not None
                    assert is_copied == step.startswith("after")
                    assert service.streams.exists(EVENTS, table.id) == (step != "after the delete")
                    dispute(table)
                finally:
                    follower.kill()
            dispute(table)
        stack.enter_context(worker("feed"))
        assert_archived_once(client, service, records, disputes=2)


@pytest.mark.parametrize(
    ("kind", "troubles"),
    [(Sqlite, ["stopped", "full"]), (Postgresql, ["stopped", "frozen", "full"])],
    ids=["sqlite", "postgresql"],
)
def test_games_go_on_while_the_database_fails_and_are_archived_afterwards(kind, troubles, tmp_path):
    with ExitStack() as stack:
        database = stack.enter_context(kind(tmp_path))
        env = {"TAPETE_DATABASE_URL": database.url, "TAPETE_ARCHIVE_AFTER_SECONDS": 0}
        server = stack.enter_context(Server(tmp_path / "data", env))
        client, records = stack.enter_context(Client(server.url)), []
        service = Rig(server.redis_url, database_url=database.url).service
        for trouble in troubles:
            ending, with_bot = client.start(), client.start(bots=[1])
            timed = client.start(turn_seconds=1, options={"target": 30})
            with getattr(database, trouble)(server):
                records.append(resign(ending))
                dispute(ending)
                assert with_bot.play_out()["status"] == "finished"
                records.append(ok(with_bot.get("/record")))
                dispute(with_bot)
                turn = timed.view()["turn"]
                timed.wait_for(lambda view, turn=turn: view["turn"] > turn + 1)
                records.append(resign(timed))
                dispute(timed)
                assert service.streams.exists(EVENTS, ending.id), (
                    f"{trouble} did not stop the archiver"
                )
            wait_until(lambda id=timed.id: not service.streams.exists(EVENTS, id))
        assert_archived_once(client, service, records, disputes=1)
