"""With two API processes, each table's requests go to one of them."""

import json
import signal
import sys
from collections import Counter
from contextlib import ExitStack, closing, suppress
from itertools import count
from pathlib import Path

import psutil
import pytest

from cli.hosting.http_homes import Homes
from cli.hosting.http_socket import READ_BYTES, ClientSocket
from tests.operation.roles import BRISCA
from tests.operation.wire import Wire, written
from tests.support.servers import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only on Linux has a table a home")

# A table that does not exist has a home all the same.
EVEN, ODD = (f"/v1/tables/{number:024x}" for number in (2, 3))

_request_ids = map(str, count())


def served_by(api, wire, path):
    """The id of the process that answers."""
    request_id = next(_request_ids)
    wire.ask(written(f"GET {path}", f"X-Request-Id: {request_id}"))
    return next(line["pid"] for line in api.said("request") if line["request_id"] == request_id)


def homes_of(api):
    """The processes that serve EVEN and ODD, once both are at work."""

    def if_apart():
        with closing(Wire(api.port)) as wire:
            even, odd, again = (served_by(api, wire, path) for path in (EVEN, ODD, EVEN))
        return even == again != odd and (psutil.Process(even), psutil.Process(odd))

    return wait_until(if_apart)


def is_listening(process):
    with suppress(psutil.NoSuchProcess):
        return any(each.status == "LISTEN" for each in process.net_connections())


@pytest.fixture(scope="module")
def api(tight):
    with tight(api_processes=2, stall_seconds=20) as api:
        yield api


@pytest.fixture
def homes(api):
    return homes_of(api)


@pytest.fixture
def wire(api, homes):
    """A connection that is in EVEN's home."""
    with closing(Wire(api.port)) as wire:
        served_by(api, wire, EVEN)
        yield wire


def test_a_table_is_served_by_one_process_on_every_connection(api, homes):
    for _ in range(10):
        with closing(Wire(api.port)) as wire:
            pids = [served_by(api, wire, path) for path in (ODD, f"{EVEN}/events", f"{ODD}/moves")]
        assert pids == [homes[1].pid, homes[0].pid, homes[1].pid]


def test_requests_sent_ahead_are_answered_in_order_across_the_homes(wire):
    paths = [EVEN, ODD, ODD, EVEN] * 100
    sent = (written(f"GET {path}", f"X-Request-Id: n{at}") for at, path in enumerate(paths))
    wire.socket.sendall(b"".join(sent))
    for at, path in enumerate(paths):
        _, headers, body = wire.answer()
        assert headers["x-request-id"] == f"n{at}"
        assert path[-24:] in json.loads(body)["detail"]


@pytest.mark.parametrize("header", ["Connection: keep-alive", "Connection: close"])
@pytest.mark.parametrize("held_back", [0, 3, 40])
def test_a_request_that_has_partly_come_is_whole_in_its_new_home(api, wire, header, held_back):
    request = written(f"POST {ODD}/seats", header, body=b'{"name": "Ana", "seta": 0}')
    first = len(request) - held_back
    wire.socket.sendall(request[:first])
    with closing(Wire(api.port)) as other:
        served_by(api, other, EVEN)  # By now the first part has been read.
    wire.socket.sendall(request[first:])
    status, _, body = wire.answer()
    assert status == 422
    assert "seta" in json.loads(body)["detail"]


def test_a_client_keeps_its_address_in_every_home(api, homes):
    def open_two(source, path):
        with closing(Wire(api.port, source)) as wire:
            served_by(api, wire, EVEN if path == ODD else ODD)
            served_by(api, wire, path)
            opening = written("POST /v1/tables", body=json.dumps(BRISCA).encode())
            return [wire.ask(opening)[0] for _ in range(2)]

    assert open_two("127.0.0.2", EVEN) + open_two("127.0.0.2", ODD) == [201, 201, 201, 429]
    assert open_two("127.0.0.3", ODD) == [201, 201]


def test_a_process_keeps_nothing_of_a_connection_that_it_has_sent_away(api, homes, wire):
    def is_watched_by(process):
        with suppress(FileNotFoundError):
            return any(
                f"ino:{inode:x} " in info.read_text()
                for info in Path(f"/proc/{process.pid}/fdinfo").iterdir()
            )

    def held_by(process):
        return [each for each in process.net_connections() if each.raddr == our_end]

    our_end = wire.socket.getsockname()
    [held] = held_by(homes[0])
    inode = Path(f"/proc/{homes[0].pid}/fd/{held.fd}").stat().st_ino
    wait_until(lambda: is_watched_by(homes[0]))
    # With no more bytes to come, nothing would make libev notice what was left behind.
    served_by(api, wire, ODD)
    wait_until(lambda: not held_by(homes[0]))
    assert not is_watched_by(homes[0])


def test_the_other_process_stands_in_for_one_that_is_stuck(api, homes, wire):
    homes[1].suspend()
    try:
        # The first has been passed on by the time that the silence is noticed.
        assert [served_by(api, wire, ODD) for _ in range(2)] == [homes[0].pid] * 2
    finally:
        homes[1].resume()


def test_a_killed_process_is_succeeded_in_its_home_and_no_waiting_request_is_lost(api, homes, wire):
    homes[1].kill()
    assert wire.ask(written(f"GET {ODD}"))[0] == 404
    even, odd = homes_of(api)
    assert even == homes[0]
    assert odd != homes[1]


def test_a_stop_waits_for_a_request_that_came_from_the_other_process(tight):
    with tight(api_processes=2, stall_seconds=20) as api:
        _, odd = homes_of(api)
        with closing(Wire(api.port)) as wire:
            served_by(api, wire, EVEN)
            served_by(api, wire, ODD)
            odd.terminate()
            wait_until(lambda: not is_listening(odd))
            status, headers, _ = wire.ask(written("GET /healthz"))
    assert (status, headers["connection"]) == (200, "close")


def test_nothing_is_sent_to_a_process_that_has_stopped(tight):
    with tight(api_processes=2) as api:
        master = psutil.Process(api.process.pid)
        homes = homes_of(api)
        master.send_signal(signal.SIGTTOU)  # gunicorn stops its oldest worker, and starts no other.
        wait_until(lambda: len(master.children()) == 1)
        [left] = [each.pid for each in homes if each.is_running()]
        with closing(Wire(api.port)) as wire:
            assert [served_by(api, wire, path) for path in (EVEN, ODD)] == [left, left]


def test_after_a_reload_the_old_processes_take_no_more_requests(tight):
    with tight(api_processes=2, stall_seconds=20) as api, ExitStack() as held:
        old = homes_of(api)
        for path in (EVEN, ODD) * 8:  # These keep the old ones alive for their time of grace.
            served_by(api, held.enter_context(closing(Wire(api.port))), path)
        api.process.send_signal(signal.SIGHUP)
        wait_until(lambda: not any(map(is_listening, old)))
        pids = Counter()
        while any(each.is_running() for each in old):
            for path in (EVEN, ODD):
                with closing(Wire(api.port)) as wire:
                    pids[served_by(api, wire, path)] += 1
    # Each may have been waiting for one when it was told to stop.
    assert all(pids[each.pid] <= 1 for each in old)


@pytest.mark.parametrize("processes", [1, 2, 3])
def test_each_reload_fills_every_home_while_older_processes_linger(processes):
    homes, taken = Homes(processes), []
    for _ in range(3):
        for _ in range(processes):
            taken.insert(0, homes.vacant(taken))
        assert sorted(taken[:processes]) == list(range(processes))
        del taken[-1 : processes - 1 : -2]  # Some of the older ones exit.


def test_a_full_home_keeps_no_request_waiting(tight):
    api = tight(api_processes=2, stall_seconds=20)
    api.command = ["sh", "-c", 'ulimit -n 120 && exec "$@"', "sh", *api.command]
    with api, ExitStack() as held:
        homes_of(api)
        pids = Counter()
        for _ in range(60):  # A process takes 40 from the others.
            wire = held.enter_context(closing(Wire(api.port)))
            served_by(api, wire, EVEN)
            pids[served_by(api, wire, ODD)] += 1
    assert len(pids) == 2


def test_a_connection_stays_where_it_is_if_too_many_wait_at_its_home(wire):
    homes, request = Homes(2), written(f"GET {ODD}").ljust(READ_BYTES)
    client = ClientSocket(wire.socket, 1, request)
    assert not homes.send_away(client, here=0)
    homes.mark(1, is_present=True)
    outcomes = Counter(homes.send_away(client, here=0) for _ in range(1000))
    assert outcomes[True]
    assert outcomes[False]
    arrived, unused = homes.next_arrival(1)
    with arrived:
        assert (arrived.getsockname(), unused) == (wire.socket.getsockname(), request)
