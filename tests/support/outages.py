"""Waiting for the end of an outage that a test has caused."""

from tests.support.servers import wait_until


def once_available(request):
    """The first answer that is not a 503."""
    return wait_until(lambda: (answer := request()).status_code != 503 and answer)
