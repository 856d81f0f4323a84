"""`tapete serve` on a machine whose clock is set, and outages in the middle of a turn."""

import os
import signal
import time

import pytest

from domain.times import moment
from service.settings import DAY
from tests.support.client import Client, ok
from tests.support.endless_tables import closed_afterwards
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import Server, wait_until
from tests.support.wall_clock import WallClock


@pytest.fixture(scope="module")
def wall(tmp_path_factory):
    return WallClock(tmp_path_factory.mktemp("clock"))


@pytest.fixture(scope="module")
def site(tmp_path_factory, wall):
    env = wall.env | {"TAPETE_ADMIN_TOKEN": ADMIN_TOKEN}
    with Server(tmp_path_factory.mktemp("site") / "data", env) as server:
        yield server


@pytest.fixture
def client(site):
    with Client(site.url) as client:
        yield client


def next_event(table, view):
    return wait_until(lambda: table.events(after=view["seq"]))[0]


def test_bots_and_turn_clocks_go_on_after_a_step_back_and_a_restart(wall, site, client):
    endless = {"target": 1000}
    bots = client.open("escoba", bots=[0, 1], bot_delay=0.3, options=endless)
    timed = client.start("escoba", turn_seconds=1, options=endless)

    def check():
        time.sleep(1)
        wait_until(lambda: client.get("/readyz").is_success)
        assert next_event(bots, bots.view())["actor"] == "bot"
        seq = timed.view()["seq"]
        wait_until(lambda: any(each["actor"] != "table" for each in timed.events(after=seq)))
        fresh = client.start(turn_seconds=300).get()
        left = moment(fresh.json()["deadline"]) - moment(fresh.headers["Tapete-Time"])
        assert 200_000 < left <= 300_000
        assert fresh.json()["created_at"] > bots.view()["created_at"]

    with closed_afterwards(site, bots.id, timed.id):
        wall.step(-600)
        check()
        site.restart()
        check()
        assert ok(bots.get("/audit"))["valid"]


def test_a_step_forward_costs_no_turn_and_abandons_no_table(wall, client):
    waiting, timed = client.open(), client.start(turn_seconds=300)
    before = timed.view()
    time.sleep(1)
    wall.step(8 * DAY)
    assert next_event(timed, before)["type"] == "deadline_extended"
    time.sleep(1)
    assert (waiting.view()["status"], timed.view()["status"]) == ("waiting", "playing")


def test_a_deadline_that_passed_while_the_service_was_down_is_extended(wall, site, client):
    table = client.start(turn_seconds=300)
    before = table.view()
    site.kill()
    wall.step(DAY)
    site.start()
    assert next_event(table, before)["type"] == "deadline_extended"
    after = table.replay(before["seq"] + 1)
    assert after["turn"] == before["turn"]
    assert after["deadline"] > before["deadline"]


def test_an_outage_that_ends_just_before_the_deadline_costs_no_turn(site, client):
    table = client.start(turn_seconds=8)
    before, pid = table.view(), site.pid("redis")
    os.kill(pid, signal.SIGSTOP)
    time.sleep(5.5)
    os.kill(pid, signal.SIGCONT)
    assert next_event(table, before)["type"] == "deadline_extended"
    assert ok(table.get("/audit"))["valid"]
