"""The application is an ordinary Flask one, for hooks and extensions."""

from flask import g, request

from api.app import create_app
from tests.support.in_process import FakeRig
from tests.support.roles import BRISCA


def test_hooks_fire_on_an_api_route():
    app, seen = create_app(FakeRig().service), []
    app.before_request(lambda: seen.append((request.endpoint, g.setdefault("mark", "kept"))))
    app.after_request(lambda response: response.headers.add("X-Mark", g.mark) or response)
    answer = app.test_client().post("/v1/tables", json=BRISCA)
    assert seen == [("Playing.create_table", "kept")]
    assert (answer.status_code, answer.headers["X-Mark"]) == (201, "kept")


def test_a_hook_can_answer_in_place_of_a_route():
    rig = FakeRig()
    app = create_app(rig.service)
    app.before_request(lambda: ("closed", 403))
    assert app.test_client().post("/v1/tables", json=BRISCA).status_code == 403
    assert rig.service.log.table_ids() == []


def test_the_web_page_may_open_a_socket_to_its_own_host_alone():
    client = create_app(FakeRig().service).test_client()

    def sources(host):
        with client.get("/", headers={"Host": host}) as answer:
            return answer.headers["Content-Security-Policy"].partition("connect-src ")[2]

    assert sources("cards.test:81") == "'self' ws://cards.test:81 wss://cards.test:81"
    assert sources("[::1]:81") == ""
