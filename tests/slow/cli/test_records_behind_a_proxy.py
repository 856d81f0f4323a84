"""`tapete records` behind a proxy that speaks HTTP/1.0, where a cut answer looks whole."""

import threading
from contextlib import closing
from wsgiref.simple_server import make_server

import httpx
import pytest

from api.app import create_app
from service.audit.bulk_records import CUT_SHORT
from service.errors import DatabaseError
from tests.quick.database.club import Club
from tests.support.cli import run
from tests.support.relays import Http10Relay
from tests.support.sqlite import with_schema


@pytest.fixture
def club(redis_url, tmp_path):
    club = Club(redis_url, database_url=with_schema(f"sqlite:///{tmp_path}/db"))
    with closing(club.service):
        yield club


@pytest.fixture
def url(club):
    server = make_server("127.0.0.1", 0, create_app(club.service))
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    with Http10Relay(server.server_port) as front:
        yield f"http://127.0.0.1:{front.port}"
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    ("failure", "last_line"),
    [(DatabaseError("cut"), CUT_SHORT), (SystemExit(), b"")],
    ids=["the database is cut", "the server dies"],
)
def test_only_a_whole_download_succeeds(club, url, tmp_path, monkeypatch, failure, last_line):
    oldest, *_ = (club.resigned() for _ in range(3))
    whole = run("records", "--server", url).stdout_bytes
    assert whole == httpx.get(f"{url}/v1/records", trust_env=False).content
    assert whole.count(b"\n") == 3
    read = club.service.records.stored_record

    def failing(table_id):
        if table_id == oldest.id:
            raise failure
        return read(table_id)

    monkeypatch.setattr(club.service.records, "stored_record", failing)
    assert "cut short" in run("records", tmp_path / "out", "--server", url, status=1).stderr
    assert not (tmp_path / "out").exists()
    cut = httpx.get(f"{url}/v1/records", trust_env=False).content
    assert cut.split(b"\n") == [*whole.split(b"\n")[:2], last_line]
