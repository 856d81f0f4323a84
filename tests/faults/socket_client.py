"""A seat or a watcher on the WebSocket, which opens it again after each fault."""

import time
from collections import deque

from websockets.exceptions import ConnectionClosed, InvalidMessage, InvalidStatus

from tests.faults.insisting import (
    PATIENCE_SECONDS,
    RETRY_SECONDS,
    BrokenPromiseError,
    broken_by,
    new_key,
)
from tests.support.client import ENDED
from tests.support.sockets import Socket


class SocketClient:
    """It adds the seq and hash of each event to `heard`, and resumes after the last of them."""

    def __init__(self, viewer, heard, retries):
        self._viewer, self._heard, self._retries = viewer, heard, retries
        self._socket, self._views = None, deque()

    def views(self):
        """Every view to the table's end, and None whenever the socket is lost."""
        while True:
            if not self._views:
                self._receive()
            yield (view := self._views.popleft() if self._views else None)
            if view and view["status"] in ENDED and self._after() >= view["seq"]:
                return

    def act(self, action, turn):
        """The receipt, or None if the table has moved on."""
        key, give_up = new_key(), time.monotonic() + PATIENCE_SECONDS
        while time.monotonic() < give_up:
            answer = self._receive(type="command", id=key, sent=action, turn=turn, key=key)
            while answer and answer.get("id") != key:
                answer = self._receive()
            if answer and answer["type"] == "done":
                return answer["receipt"]
            if answer and answer["problem"]["status"] == 409:
                return None
            self._retries["socket command"] += 1
            time.sleep(RETRY_SECONDS)
        raise BrokenPromiseError(f"hung: no answer to {action} on a socket of {self._viewer.id}")

    def close(self):
        if self._socket:
            self._socket.__exit__()
        self._socket = None

    def _after(self):
        return self._heard[-1][0] if self._heard else 0

    def _receive(self, **command):
        """The next message, after sending any command. None if the socket is lost."""
        try:
            if not self._socket:
                url = str(self._viewer.client.base_url)
                self._socket = Socket(url, self._viewer.id, open_timeout=PATIENCE_SECONDS)
                self._socket.send(type="hello", token=self._viewer.token, after=self._after())
            if command:
                self._socket.send(**command)
            return self._keep(self._socket.next(seconds=PATIENCE_SECONDS))
        except TimeoutError:
            raise BrokenPromiseError(f"hung: a socket of {self._viewer.id} is silent") from None
        except InvalidStatus as refused:
            self._check(refused.response.status_code, refused.response.body)
        except (ConnectionClosed, InvalidMessage, OSError):
            pass
        self.close()
        self._retries["socket"] += 1
        time.sleep(RETRY_SECONDS)
        return None

    def _keep(self, message):
        if message["type"] == "update":
            self._heard += [(event["seq"], event["hash"]) for event in message["events"]]
            if message["view"]:
                self._views.append(message["view"])
        elif message["type"] == "refused":
            self._check(message["problem"]["status"], message["problem"])
        return message

    def _check(self, status, problem):
        if status not in (409, 503):
            raise broken_by(status, f"a socket of {self._viewer.id} {problem}")
