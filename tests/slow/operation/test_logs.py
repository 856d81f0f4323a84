import logging
import os
import pty
import re
import signal
import sys
from itertools import takewhile
from urllib.parse import quote

import psutil
import pytest

from api.app import create_app
from service import logs
from service.settings import Settings
from tests.support.roles import until_hung_up
from tests.support.servers import wait_until


def line_for(api, request_id):
    [line] = [line for line in api.said("request") if line["request_id"] == request_id]
    return line


def test_a_request_is_logged_under_the_id_that_its_answer_carries(api, client):
    answer = client.get("/v1/tables/none?after=1")
    line = line_for(api, answer.headers["X-Request-Id"])
    assert (line["method"], line["path"], line["status"]) == ("GET", "/v1/tables/none", 404)
    assert line.keys() >= {"at", "level", "pid", "ms"}


def test_a_callers_own_request_id_is_kept(api, client):
    answer = client.get("/v1/games", headers={"X-Request-Id": "trace-7.a_b"})
    assert answer.headers["X-Request-Id"] == "trace-7.a_b"
    assert line_for(api, "trace-7.a_b")["status"] == 200


@pytest.mark.parametrize("given", ['", "level": "error', "<b>", "x" * 65, b"\x9b2J"])
def test_any_other_request_id_is_replaced(api, client, given):
    used = client.get("/v1/games", headers={"X-Request-Id": given}).headers["X-Request-Id"]
    assert re.fullmatch(r"[0-9a-f]{16}", used)
    assert line_for(api, used)["level"] == "info"


@pytest.mark.parametrize("path", ['/x\n{"a"\x1b[2J', "/\x9b2J", "/\u202e", "/\x7f"])
def test_a_hostile_path_stays_text(api, client, path):
    answer = client.get(quote(path))
    assert line_for(api, answer.headers["X-Request-Id"])["path"] == path
    assert re.fullmatch(r"[ -~\n]*", api.log())


def test_a_request_that_is_not_http_is_logged_without_its_text(api):
    answer = until_hung_up(api.send("GET /v1/games", "Authorization Bearer mistyped-token"))
    assert answer.startswith(b"HTTP/1.1 400")
    assert api.said("A request was not valid HTTP")
    assert "mistyped-token" not in api.log()


def test_gunicorn_reports_a_dead_process_in_json(tight):
    with tight() as api, api.client() as client:
        assert client.get("/healthz").status_code == 200
        [child] = psutil.Process(api.process.pid).children()
        child.send_signal(signal.SIGKILL)
        wait_until(lambda: "SIGKILL" in api.log())
    [line] = [line for line in api.lines() if "SIGKILL" in line["message"]]
    assert (line["level"], line["logger"]) == ("error", "gunicorn.error")
    assert api.said("request") == []  # Probes are not logged.


@pytest.mark.parametrize(("level", "shown"), [("", False), ("info", True)])
def test_a_terminal_shows_requests_only_if_a_level_is_set(monkeypatch, level, shown):
    screen, terminal = pty.openpty()
    monkeypatch.setenv("TAPETE_LOG_LEVEL", level)
    monkeypatch.setattr(logging.root, "handlers", [])
    monkeypatch.setattr(logging.getLogger("tapete.requests"), "disabled", False)
    with os.fdopen(terminal, "w") as stderr, os.fdopen(screen) as seen:
        monkeypatch.setattr(sys, "stderr", stderr)
        logs.configure(Settings())
        logs.request("GET", "/v1/games", 200, 0.001)
        logs.warning("A warning")
        before = takewhile(lambda line: "A warning" not in line, seen)
        assert ("/v1/games" in "".join(before)) == shown


def test_a_fault_in_a_route_is_a_500_whose_cause_is_only_in_the_log(rig, monkeypatch, caplog):
    monkeypatch.setattr("service.queries.catalogue.games", lambda *_: 1 / 0)
    answer = create_app(rig.service).test_client().get("/v1/games")
    assert (answer.status_code, answer.json["code"]) == (500, "internal_error")
    assert "division" not in answer.text
    assert "ZeroDivisionError" in caplog.text
