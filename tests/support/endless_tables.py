"""Ending the tables that a test would leave in play on a shared server."""

from contextlib import contextmanager

from tests.support.client import Client, ok
from tests.support.roles import ADMIN_TOKEN


@contextmanager
def closed_afterwards(server, *table_ids):
    """For tables whose bots or clocks would play on, at the cost of the tests that follow."""
    try:
        yield
    finally:
        with Client(server.url, headers={"Authorization": f"Bearer {ADMIN_TOKEN}"}) as operator:
            for table_id in table_ids:
                ok(operator.post(f"/v1/admin/tables/{table_id}/closing"))
