"""Each release's Redis dump, on a real Redis, with its tables played on."""

import json
import shutil
from collections import defaultdict
from contextlib import ExitStack

import pytest

from domain.table.state import PLAYER_NAME
from tests.fixtures.make import ADMIN_TOKEN, FIXTURES
from tests.quick.compatibility.conftest import SETS
from tests.quick.compatibility.expecting import assert_holds
from tests.slow.compatibility.test_exports import (  # noqa: F401
    restored,
    test_every_answer_is_as_it_was_also_after_a_rebuild,
)
from tests.support.servers import RedisServer


@pytest.fixture(params=SETS, ids=lambda release: release.name)
def stores(request):
    """The long tier has the other sources and databases."""
    return request.param, "dump", "sqlite"


@pytest.fixture
def old(request, stores, redis_url, tmp_path):
    release, source, database = stores
    database_url = f"sqlite:///{tmp_path}/tapete.db" if database == "sqlite" else None
    if database == "postgresql":
        database_url = request.getfixturevalue("postgres").emptied()
    with ExitStack() as stack:
        if source == "dump":
            for file in (release / "dump.rdb", *release.glob("tapete.db")):
                shutil.copy(file, tmp_path)
            redis_url = stack.enter_context(RedisServer(tmp_path, "--appendonly", "no")).url
        yield stack.enter_context(restored(release, redis_url, database_url, source == "dump"))


def test_a_saved_key_gets_its_first_answer_and_changes_nothing(old):
    old.assert_answers("repeats")
    old.assert_answers("answers")


def test_every_table_passes_its_audit_and_keeps_its_record(old):
    for name in old.expected["tables"]:
        assert old.ask(f"{old.table(name)[0]}/audit", ADMIN_TOKEN)["valid"], name
    for file in old.release.glob("records/*.json"):
        assert old.ask(f"{old.table(file.stem)[0]}/record") == json.loads(file.read_bytes())
    if (file := old.release / "case.json").exists():
        case = old.ask(f"{old.table('signed')[0]}/case")
        for part in ("signatures", "disputes", "looks"):
            assert_holds(json.loads(file.read_bytes())[part], case[part], part)
    (key,) = json.loads((old.release / "keys.json").read_bytes())["keys"]
    assert key["public_key"] in [each["public_key"] for each in old.ask("/keys")["keys"]]


def test_a_live_table_plays_on_against_its_bot_and_old_receipts_match_its_record(old):
    path, table = old.table("live")
    (token,) = table["tokens"]
    saved = (old.release / "live.receipts.jsonl").read_bytes().splitlines()
    receipts = [json.loads(line) for line in saved]
    assert old.ask(path)["to_act"] == [1]
    old.rig.work()
    while legal := old.ask(path, token)["legal"]:
        receipts.append(old.ask(f"{path}/actions", token, legal[0])["receipt"])
        old.rig.work()
    assert old.ask(path)["status"] == "finished"
    report = old.ask("/audits", body={"record": old.ask(f"{path}/record"), "receipts": receipts})
    assert {check["ok"] for check in report["checks"]} == {True}
    assert len({receipt["key_id"] for receipt in receipts}) == 2


def test_a_clock_runs_on_and_a_rematch_still_keeps_its_seat(old):
    path, table = old.table("clock")
    before = old.ask(path)["seq"]
    old.rig.wait(31)
    old.rig.work()
    assert old.rig.events(table["id"])[before][0] == "clock"
    if paused := old.expected["tables"].get("paused"):
        assert "clock" not in [event[0] for event in old.rig.events(paused["id"])]

    path, table = old.table("rematch")
    assert old.ask(f"{path}/seats", table["kept_for"], {"name": "Beto"})["seat"] == 1
    assert old.ask(path)["status"] == "playing"


def test_a_running_tournament_counts_the_game_that_it_was_saved_with(old):
    if "running.0" not in old.expected["tables"]:
        pytest.skip("This set has no tournament")
    path, table = old.table("running.0")
    old.ask(f"{path}/resignation", table["tokens"][0], {})
    old.rig.work()
    standings = old.ask(f"/tournaments/{old.ask(path)['tournament']}")["standings"]
    assert sorted(line["wins"] for line in standings) == [0, 0, 0, 1]


def test_the_tables_that_1_1_0_archived_count_in_their_players_statistics(tmp_path):
    release = FIXTURES / "1.1.0"
    for name in ("dump.rdb", "tapete.db"):
        shutil.copy(release / name, tmp_path)
    with (
        RedisServer(tmp_path, "--appendonly", "no") as redis,
        restored(release, redis.url, f"sqlite:///{tmp_path}/tapete.db", is_dump=True) as old,
    ):
        old.rig.work()
        won = defaultdict(list)
        for result in {r["table"]: r for r in old.ask("/results", ADMIN_TOKEN)["results"]}.values():
            for seat in result["seats"]:
                if seat["player"] and seat["name"] != PLAYER_NAME and result["winners"]:
                    won[seat["player"]].append(seat["side"] in result["winners"])
        assert won
        for player, games in won.items():
            found = old.ask(f"/players/{player}/statistics", ADMIN_TOKEN)
            assert (found["games"], found["wins"]) == (len(games), sum(games))
            assert found["luck"]["deals"] >= len(games)
