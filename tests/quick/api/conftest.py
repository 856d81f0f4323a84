import pytest

from tests.support.client import ok
from tests.support.conformance import conformance_check
from tests.support.in_process import in_process_client


@pytest.fixture(scope="session")
def document():
    with in_process_client() as client:
        return ok(client.get("/openapi.json"))


@pytest.fixture(scope="session")
def client(document):
    """A client that holds every answer of every test to the OpenAPI document."""
    with in_process_client(event_hooks={"response": [conformance_check(document)]}) as client:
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
