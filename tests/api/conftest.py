import pytest
import schemathesis

from tests.support.client import ok
from tests.support.in_process import in_process_client


@pytest.fixture(scope="session")
def document():
    with in_process_client() as client:
        return ok(client.get("/openapi.json"))


@pytest.fixture(scope="session")
def description(document):
    return schemathesis.openapi.from_dict(document)


@pytest.fixture(scope="session")
def client(document, description):
    """A client that holds every answer of every test to the OpenAPI document."""

    def check(response):
        if response.headers["Content-Type"].startswith("text/event-stream"):
            return
        response.read()
        request = response.request
        if response.is_error and response.json()["code"] in ("no_such_route", "method_not_allowed"):
            return
        operation = description.find_operation_by_path(request.method, request.url.path)
        described = document["paths"][operation.path][request.method.lower()]["responses"]
        assert str(response.status_code) in described, response.text
        if response.status_code == 204:
            return
        media_type = response.headers["Content-Type"].partition(";")[0]
        assert media_type in described[str(response.status_code)]["content"]
        if media_type.endswith(("/json", "+json")):
            operation.validate_response(response)

    with in_process_client(event_hooks={"response": [check]}) as client:
        yield client


@pytest.fixture(scope="session")
def finished(client):
    """A Brisca of two rounds or more that two people have played out. Tests only read it."""
    table = client.start("brisca", options={"target": 2, "bonuses": False})
    table.play_out()
    return table


@pytest.fixture
def table(client):
    """A Brisca between two people, just dealt."""
    return client.start("brisca")
