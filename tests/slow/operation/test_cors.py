import pytest

from api.app import create_app
from api.openapi.document import routes_of
from tests.support.in_process import FakeRig, in_process_client

ALLOWED = "Access-Control-Allow-Origin"
HEADERS = ("Authorization", "Content-Type", "Idempotency-Key", "Last-Event-ID")
LISTED = {"Origin": "https://cards.example"}


def test_a_listed_origin_may_send_every_method_and_header_of_the_api(client):
    asked = LISTED | {"Access-Control-Request-Method": "POST"}
    asked["Access-Control-Request-Headers"] = ", ".join(HEADERS)
    answer = client.options("/v1/tables/any/actions", headers=asked)
    assert (answer.status_code, answer.headers[ALLOWED]) == (200, "https://cards.example")
    methods = answer.headers["Access-Control-Allow-Methods"].split(", ")
    assert set(methods) >= {route.method for route in routes_of(create_app(FakeRig().service))}
    headers = answer.headers["Access-Control-Allow-Headers"].split(", ")
    assert set(HEADERS) <= set(headers)


@pytest.mark.parametrize("path", ["/v1/games", "/v1/tables/none", "/nowhere"])
def test_a_listed_origin_may_read_answers_and_refusals(client, path):
    headers = client.get(path, headers=LISTED).headers
    assert (headers[ALLOWED], headers["Vary"]) == ("https://cards.example", "Origin")
    assert "Retry-After" in headers["Access-Control-Expose-Headers"]
    assert "Access-Control-Allow-Credentials" not in headers


@pytest.mark.parametrize("origin", ["http://cards.example", "https://cards.example.test", "null"])
def test_another_origin_may_not(client, origin):
    assert ALLOWED not in client.get("/v1/games", headers={"Origin": origin}).headers


def test_no_origin_may_by_default():
    assert ALLOWED not in in_process_client().get("/v1/games", headers=LISTED).headers


def test_a_star_lets_any_origin():
    client = in_process_client(FakeRig(cors_origins="*"))
    assert client.get("/v1/games", headers=LISTED).headers[ALLOWED] == "*"
