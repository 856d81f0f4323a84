"""The quick tier runs on fakeredis and SQLite, and starts no server and no browser."""

import gc
import os
import re
import subprocess
from pathlib import Path

import pytest
import sqlalchemy as sa

from tests.support.fake_redis import fake_redis

SERVER_OR_BROWSER = re.compile(
    r"(redis|valkey)-(server|sentinel)(?! --version)"
    r"|\b(initdb|postgres|gunicorn|firefox|chromium|playwright)\b"
    r"|\b(tapete|cli) (serve|api|worker)\b|\bflask .*\brun\b"
)


@pytest.fixture(scope="package", autouse=True)
def no_servers():
    start = subprocess.Popen.__init__

    def start_unless_a_server(process, args, *others, **options):
        words = [args] if isinstance(args, str | os.PathLike) else args
        command = " ".join(Path(word).name for word in words)
        if SERVER_OR_BROWSER.search(command):
            pytest.fail(f"A test that starts `{command}` belongs in tests/slow.")
        start(process, args, *others, **options)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subprocess.Popen, "__init__", start_unless_a_server)
        yield


@pytest.fixture(scope="package", autouse=True)
def no_waiting_for_the_disk():
    def stop_syncing(connection, *_):
        connection.execute("PRAGMA synchronous = OFF")

    sa.event.listen(sa.Pool, "checkout", stop_syncing)
    yield
    sa.event.remove(sa.Pool, "checkout", stop_syncing)


@pytest.fixture(scope="package", autouse=True)
def fewer_garbage_collections():
    """With all the tests and their samples in memory, collecting old objects is slow."""
    thresholds = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(200_000, 10**6)
    yield
    gc.set_threshold(*thresholds)


@pytest.fixture
def redis_url():
    with fake_redis() as url:
        yield url


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite:///{tmp_path}/tapete.db"
