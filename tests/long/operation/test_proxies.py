"""The API behind a real nginx, and PostgreSQL behind a real PgBouncer, where they are installed."""

import shutil
import socket
import subprocess
import threading
from contextlib import closing, suppress

import psutil
import pytest
import sqlalchemy as sa

from tests.quick.database.club import Club
from tests.support.client import Client, at_once, ok
from tests.support.ports import free_port
from tests.support.postgres import AS_USER
from tests.support.relays import Relay
from tests.support.roles import Api
from tests.support.servers import TAPETE, Background, Server, clean_env, wait_until

NGINX = """
daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off; client_body_temp_path tmp; proxy_temp_path tmp;
  fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {url}; }} }}
}}
"""
PGBOUNCER = """
[databases]
postgres = host=127.0.0.1 port={behind} user=tapete
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
"""


def installed(name):
    return shutil.which(name) or pytest.skip(f"{name} is not on PATH")


class Listener(Background):
    def __init__(self, port, *arguments):
        super().__init__(*arguments)
        self.port = port

    def is_ready(self):
        with suppress(OSError), socket.create_connection(("127.0.0.1", self.port)):
            return True


class Trap(Relay):
    """It goes silent, until the test is over, on a connection that asks for `bait`."""

    def __init__(self, target, bait):
        super().__init__(target)
        self.bait, self.sprung, self.over = bait, threading.Event(), threading.Event()

    def _rewritten(self, request):
        if self.bait in request:
            self.sprung.set()
            self.over.wait(60)
        return request


@pytest.mark.parametrize("fault", ["the database goes silent", "the server is killed"])
def test_records_fails_behind_nginx_when_it_is_cut(redis_url, postgres, tmp_path, fault):
    nginx, port, url = installed("nginx"), free_port(), sa.make_url(postgres.emptied())
    club = Club(redis_url, database_url=str(url))
    with closing(club.service):
        oldest, *_ = (club.archived() for _ in range(20))
    with (
        Trap(url.port, oldest.id.encode()) as trap,
        Api(tmp_path / "api.log", redis_url, database_url=url.set(port=trap.port)) as api,
    ):
        (tmp_path / "nginx.conf").write_text(NGINX.format(port=port, url=api.url))
        command = [nginx, "-e", "stderr", "-p", tmp_path, "-c", "nginx.conf"]
        records = [TAPETE, "records", "--server", f"http://127.0.0.1:{port}"]
        options = {"env": clean_env(), "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with Listener(port, command, tmp_path / "nginx.log"):
            with subprocess.Popen(records, **options) as download:
                assert trap.sprung.wait(30)
                if fault == "the server is killed":
                    psutil.Process(api.process.pid).children()[0].kill()
                written, said = download.communicate(timeout=30)
            assert (download.returncode, written.count(b"\n")) == (1, 19)
            assert b"cut short" in said
            trap.over.set()
            assert subprocess.run(records, check=True, **options).stdout.count(b"\n") == 20


def test_many_write_at_once_through_pgbouncer_in_transaction_mode(postgres, tmp_path):
    pgbouncer, port, url = installed("pgbouncer"), free_port(), sa.make_url(postgres.emptied())
    # Its user may not be able to enter the test's folder, so it is given an open file.
    (config := tmp_path / "pgbouncer.ini").write_text(PGBOUNCER.format(behind=url.port, port=port))
    config.chmod(0o644)
    command = ["sh", "-c", 'exec "$@" /dev/stdin < "$0"', config, *AS_USER, pgbouncer]
    env = {"TAPETE_DATABASE_URL": url.set(port=port), "TAPETE_ARCHIVE_AFTER_SECONDS": 0}
    with (
        Listener(port, command, tmp_path / "pgbouncer.log"),
        Server(tmp_path / "data", env) as server,
        Client(server.url) as client,
    ):

        def register_and_resign():
            for _ in range(10):
                ok(client.post("/v1/players", json={"name": "Ana"}))
                ok(client.start().players[0].post("/resignation"))

        at_once([register_and_resign] * 6)
        wait_until(lambda: len(ok(client.get("/v1/results"))["results"]) == 60)
    assert "database" not in server.log()
