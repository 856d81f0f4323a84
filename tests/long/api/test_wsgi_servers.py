"""The application runs under any WSGI server."""

import re
import subprocess
import sys

import pytest

from tests.support.client import Client, refusal
from tests.support.ports import free_port
from tests.support.roles import environment
from tests.support.servers import SCRIPTS, Background, wait_until
from tests.support.sockets import play_over_sockets, sockets_for

SERVERS = {
    "flask": [sys.executable, "-m", "flask", "--app", "api.wsgi", "run", "--port={port}"],
    "preloaded": [
        *(SCRIPTS / "gunicorn", "--preload", "--threads=4", "--no-control-socket"),
        *("--bind=127.0.0.1:{port}", "api.wsgi:app"),
    ],
}


def started(name, folder, redis_url):
    port = free_port()
    command = [str(word).format(port=port) for word in SERVERS[name]]
    return Background(command, folder / "log", environment(redis_url), folder), port


@pytest.mark.parametrize("name", SERVERS)
def test_another_wsgi_server_plays_by_http_and_by_socket(name, rig, redis_url, tmp_path):
    server, port = started(name, tmp_path, redis_url)
    with server, Client(f"http://127.0.0.1:{port}") as client:
        wait_until(lambda: re.search("(Running on|Listening at)", server.log()))
        assert client.start("truco").play_out()["status"] == "finished"
        with sockets_for(table := client.start("truco")) as sockets:
            assert play_over_sockets(table, sockets)["status"] == "finished"
        wait_until(lambda: rig.service.heartbeats.counts().get("tapete_commands seat"))


FORKING_SERVER = """
import os, signal, time
from api.wsgi import app

def fork_worker():
    time.sleep(0.0005)
    if pid := os.fork():
        return pid
    signal.alarm(30)
    os._exit(app.test_client().get("/v1/tables").status_code != 200)

workers = [fork_worker() for _ in range(30)]
print(*{os.waitpid(pid, 0)[1] for pid in workers})
"""


def test_a_worker_that_is_forked_during_a_heartbeat_answers(redis_url):
    command = [sys.executable, "-c", FORKING_SERVER]
    done = subprocess.run(command, env=environment(redis_url), capture_output=True, text=True)
    assert done.stdout.split() == ["0"], done.stderr


def test_the_application_loads_before_redis_is_up(tmp_path):
    server, port = started("flask", tmp_path, f"unix://{tmp_path}/none.sock")
    with server, Client(f"http://127.0.0.1:{port}") as client:
        wait_until(lambda: "Running on" in server.log())
        assert client.get("/healthz").status_code == 200
        assert refusal(client.get("/v1/tables")) == (503, "store_unavailable")
