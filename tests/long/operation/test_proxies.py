"""The API behind a real nginx, and PostgreSQL behind a real PgBouncer if that is installed."""

import shutil
import socket
import subprocess
import threading
from collections import defaultdict
from contextlib import closing, suppress

import psutil
import pytest
import sqlalchemy as sa

from tests import ROOT
from tests.quick.database.club import Club
from tests.support.client import Client, at_once, ok
from tests.support.conda import downloaded
from tests.support.ports import free_port
from tests.support.postgres import AS_USER
from tests.support.relays import Relay
from tests.support.roles import Api
from tests.support.servers import TAPETE, Background, Server, clean_env, wait_until
from tests.support.sockets import play_over_sockets, sockets_for

# Only root obeys `user`, and the default names a group that Debian lacks.
NGINX = """
user root root; daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
http {{
  access_log off; client_body_temp_path tmp; proxy_temp_path tmp;
  fastcgi_temp_path tmp; uwsgi_temp_path tmp; scgi_temp_path tmp;
  {site}
}}
"""
PLAIN_SITE = "server {{ listen 127.0.0.1:{port}; location / {{ proxy_pass {url}; }} }}"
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


def nginx(folder, port, site):
    program = shutil.which("nginx") or downloaded("nginx") / "sbin/nginx"
    (folder / "nginx.conf").write_text(NGINX.format(site=site))
    command = [program, "-e", "stderr", "-p", folder, "-c", "nginx.conf"]
    return Listener(port, command, folder / "nginx.log")


@pytest.fixture
def deployed(redis_url, tmp_path):
    """A client of `deploy/nginx.conf`, in which only the ports differ, and the two servers."""
    with (
        Api(tmp_path / "first.log", redis_url, trusted_proxies=1) as first,
        Api(tmp_path / "second.log", redis_url, trusted_proxies=1) as second,
    ):
        port, site = free_port(), (ROOT / "deploy/nginx.conf").read_text()
        for written, actual in {8000: port, 8001: first.port, 8002: second.port}.items():
            assert site.count(f":{written};") == 1
            site = site.replace(f":{written};", f":{actual};")
        with nginx(tmp_path, port, site), Client(f"http://127.0.0.1:{port}") as client:
            yield client, (first, second)


def servers_by_table(servers):
    """Those that have logged a request for each table's id. Under "" are the requests for none."""
    found = defaultdict(set)
    for server in servers:
        for path in (line["path"] for line in server.lines() if "path" in line):
            found[path.partition("/tables/")[2].partition("/")[0]].add(server)
    return found


def as_a_browser(client):
    return {"Origin": str(client.base_url)}


def test_nginx_gives_each_table_one_server_and_uses_both(deployed):
    client, servers = deployed
    table, *others = (client.start() for _ in range(40))
    with table.stream() as stream, sockets_for(table, as_a_browser(client)) as sockets:
        assert next(each for each in stream if each.event == "view").data["status"] == "playing"
        assert play_over_sockets(table, sockets)["status"] == "finished"
    # A socket is logged when it ends.
    wait_until(lambda: sum(each.log().count(f"{table.path}/socket") for each in servers) == 2)
    found = servers_by_table(servers)
    assert found.pop("") == set(servers)
    assert {name: len(each) for name, each in found.items()} == {t.id: 1 for t in (table, *others)}
    assert set.union(*found.values()) == set(servers)


def test_nginx_keeps_its_connection_to_a_server(deployed):
    client, servers = deployed
    table = client.open()

    def connections_after_a_request():
        table.view()
        (server,) = servers_by_table(servers)[table.id]
        held = psutil.Process(server.process.pid).children()[0].net_connections()
        return {each.raddr for each in held if each.laddr.port == server.port and each.raddr}

    assert connections_after_a_request() == connections_after_a_request() != set()


def test_play_goes_on_behind_nginx_when_the_tables_server_stops(deployed):
    client, servers = deployed
    table = client.start()
    with sockets_for(table, as_a_browser(client)) as sockets:
        before = play_over_sockets(table, sockets, moves=5)
        (chosen,) = servers_by_table(servers)[table.id]
        chosen.stop()
        for each in sockets:
            list(each)
    assert table.players[0].view() == before
    with sockets_for(table, as_a_browser(client)) as sockets:
        assert play_over_sockets(table, sockets)["status"] == "finished"
    assert client.start().play_out()["status"] == "finished"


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
    port, url = free_port(), sa.make_url(postgres.emptied())
    club = Club(redis_url, database_url=str(url))
    with closing(club.service):
        oldest, *_ = (club.archived() for _ in range(20))
    with (
        Trap(url.port, oldest.id.encode()) as trap,
        Api(tmp_path / "api.log", redis_url, database_url=url.set(port=trap.port)) as api,
    ):
        records = [TAPETE, "records", "--server", f"http://127.0.0.1:{port}"]
        options = {"env": clean_env(), "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with nginx(tmp_path, port, PLAIN_SITE.format(port=port, url=api.url)):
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
