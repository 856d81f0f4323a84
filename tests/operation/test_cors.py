import pytest

from api.routes import ROUTES
from tests.support.client import Client

ALLOWED = "Access-Control-Allow-Origin"
LISTED = {"Origin": "https://cards.example"}


def test_a_listed_origin_may_send_every_method_and_header_of_the_api(client):
    asked = LISTED | {"Access-Control-Request-Method": "POST"}
    answer = client.options("/v1/tables/any/actions", headers=asked)
    assert (answer.status_code, answer.headers[ALLOWED]) == (200, "https://cards.example")
    methods = answer.headers["Access-Control-Allow-Methods"].split(", ")
    assert set(methods) == {route.method for route in ROUTES}
    headers = answer.headers["Access-Control-Allow-Headers"].split(", ")
    assert {"Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID"} <= set(headers)


@pytest.mark.parametrize("path", ["/v1/games", "/v1/tables/none", "/nowhere"])
def test_a_listed_origin_may_read_answers_and_refusals(client, path):
    headers = client.get(path, headers=LISTED).headers
    assert (headers[ALLOWED], headers["Vary"]) == ("https://cards.example", "Origin")
    assert "Retry-After" in headers["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Credentials" not in headers


@pytest.mark.parametrize("origin", ["http://cards.example", "https://cards.example.test", "null"])
def test_another_origin_may_not(client, origin):
    assert ALLOWED not in client.get("/v1/games", headers={"Origin": origin}).headers


def test_no_origin_may_by_default(server):
    with Client(server.url) as client:
        assert ALLOWED not in client.get("/v1/games", headers=LISTED).headers


def test_a_star_lets_any_origin(tight):
    with tight(cors_origins="*") as api, api.client() as client:
        assert client.get("/v1/games", headers=LISTED).headers[ALLOWED] == "*"
