import json

import pytest

from tests.support.client import ok, refusal
from tests.support.roles import BRISCA


@pytest.mark.parametrize("send", [bytes, lambda body: iter([body])], ids=["declared", "chunked"])
@pytest.mark.parametrize(
    ("path", "limit", "at_the_limit"),
    [("/v1/tables", 1024, 201), ("/v1/referee", 2048, 422), ("/v1/audits", 400_000, 422)],
)
def test_a_body_may_reach_its_limit_but_not_pass_it(api, client, send, path, limit, at_the_limit):
    body = json.dumps(BRISCA).encode().ljust(limit)
    assert refusal(client.post(path, content=send(body + b" "))) == (413, "body_too_large")
    with api.client(client.headers["X-Forwarded-For"].replace("198.51.100", "192.0.2")) as other:
        assert other.post(path, content=send(body)).status_code == at_the_limit


def test_a_body_declared_too_large_is_refused_before_it_is_sent(api, address):
    headers = f"X-Forwarded-For: {address}", "Content-Length: 1000000000"
    with api.send("POST /v1/tables", *headers) as connection:
        assert connection.recv(12) == b"HTTP/1.1 413"


def test_nesting_is_limited(client):
    assert refusal(client.post("/v1/tables", content="[" * 9 + "]" * 9)) == (422, "too_deep")
    assert refusal(client.post("/v1/tables", content="[" * 8 + "]" * 8))[1] != "too_deep"


def test_a_name_is_limited_in_characters(client):
    table = client.open()
    assert refusal(table.post("/seats", {"name": "ñ" * 11})) == (422, "over_limit")
    table.join("ñ" * 10)
    assert [seat["name"] for seat in table.view()["seats"]] == ["ñ" * 10, None]


@pytest.mark.parametrize(
    ("game", "option"),
    [("truco", "target"), ("brisca", "target"), ("escoba", "target"), ("escoba", "rounds")],
)
def test_the_length_of_a_game_is_limited(client, game, option):
    def ask(length):
        return client.post("/v1/tables", json=BRISCA | {"game": game, "options": {option: length}})

    assert refusal(ask(51)) == (422, "over_limit")
    assert ok(ask(50))["options"][option] == 50


def test_a_table_that_reaches_the_limit_on_events_is_abandoned_and_still_audits(client):
    table = client.start()
    view = table.play_out()
    assert view["status"] == "abandoned"
    assert 25 <= view["seq"] <= 35
    assert ok(table.get("/audit"))["valid"]
