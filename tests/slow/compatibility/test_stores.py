"""Each release's Redis dump and export, on a real Redis and each database that can take them."""

import shutil
from contextlib import ExitStack

import pytest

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
