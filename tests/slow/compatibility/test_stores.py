"""Each release's Redis dump and export, on a real Redis and each database that can take them."""

import shutil
from collections import defaultdict
from contextlib import ExitStack

import pytest

from domain.table.state import PLAYER_NAME
from tests.fixtures.make import ADMIN_TOKEN, FIXTURES
from tests.quick.compatibility.conftest import SETS
from tests.quick.compatibility.test_stores import *  # noqa: F403
from tests.quick.compatibility.test_stores import restored
from tests.support.servers import RedisServer


def databases_for(release, source):
    """The quick tier imports each export into SQLite."""
    if (release / "tapete.db").exists():
        return ["sqlite" if source == "dump" else "postgresql"]
    return ["no database", "postgresql", *["sqlite"] * (source == "dump")]


@pytest.fixture(
    params=[
        pytest.param((release, source, database), id=f"{release.name}-{source}-{database}")
        for release in SETS
        for source in ("dump", "export")
        for database in databases_for(release, source)
    ]
)
def old(request, redis_url, tmp_path):
    release, source, database = request.param
    database_url = f"sqlite:///{tmp_path}/tapete.db" if database == "sqlite" else None
    if database == "postgresql":
        database_url = request.getfixturevalue("postgres").emptied()
    with ExitStack() as stack:
        if source == "dump":
            for file in (release / "dump.rdb", *release.glob("tapete.db")):
                shutil.copy(file, tmp_path)
            redis_url = stack.enter_context(RedisServer(tmp_path, "--appendonly", "no")).url
        yield stack.enter_context(restored(release, redis_url, database_url, source == "dump"))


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
