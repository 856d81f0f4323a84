"""Requests that are repeated through a fault until they are answered."""

import secrets
import time
from collections import Counter
from functools import partial

import httpx

RETRY_SECONDS = 0.1
# It must outlast several restarts in a row. The storm bounds each wait outside an outage by itself.
PATIENCE_SECONDS = 300


class BrokenPromiseError(Exception):
    pass


def broken_by(status, detail):
    return BrokenPromiseError(f"{'lost' if status in (401, 404) else 'refused'}: {detail}")


class Insisting:
    """`retries` counts the repeats, by their cause."""

    def __init__(self, client):
        self._client, self.retries = client, Counter()

    def __call__(self, request, unless=None):
        """The JSON of the answer. None if it has no body, or has the status `unless`."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            try:
                answer = request()
            except httpx.TransportError:
                self.retries["dropped"] += 1
            else:
                if answer.status_code in (204, unless):
                    return None
                if answer.is_success:
                    return answer.json()
                if answer.status_code != 503:
                    raise broken_by(answer.status_code, f"{answer.url.path} {answer.text}")
                self.retries["503"] += 1
            time.sleep(RETRY_SECONDS)
        raise BrokenPromiseError(f"hung: no answer to {request}")

    def send(self, method, path, token=None, unless=None, **body):
        headers = {"Idempotency-Key": new_key()} | bearing(token)
        return self(partial(self._client.request, method, path, headers=headers, **body), unless)

    def post(self, path, token=None, **body):
        return self.send("POST", path, token, **body)


def bearing(token):
    return {"Authorization": f"Bearer {token}"} if token else {}


def new_key():
    return secrets.token_hex(16)
