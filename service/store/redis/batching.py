"""Sending together the commands of all the requests that are waiting on Redis at one moment.

While one batch is away, the next gathers. Under load that makes one write, one read and one sync
of the disk serve many moves; when idle, a command leaves at once and alone.
"""

import threading
from dataclasses import dataclass
from typing import Any

from hiredis import pack_command
from redis.commands import CoreCommands
from redis.exceptions import ConnectionError as RedisConnectionError
from redis.exceptions import ResponseError


@dataclass(slots=True)
class _Call:
    packed: bytes
    # Set when the reply is in, or when it falls to this caller to send the next batch.
    woken: threading.Event
    is_answered: bool = False
    reply: Any = None


class Batcher(CoreCommands):
    """A Redis client, for commands that do not block."""

    def __init__(self, redis: Any) -> None:
        self._pool = redis.connection_pool
        self._parsers = redis.response_callbacks
        self._lock = threading.Lock()
        # The batch that is away, and then those gathering. The first call's caller is the sender.
        self._calls: list[_Call] = []

    def execute_command(self, *command: Any, **options: Any) -> Any:
        call = _Call(pack_command(command), threading.Event())
        with self._lock:
            self._calls.append(call)
            is_first = len(self._calls) == 1
        if not is_first:
            call.woken.wait()
        if not call.is_answered:
            self._send()
        if isinstance(call.reply, Exception):
            raise call.reply
        parse = self._parsers.get(command[0])
        return parse(call.reply, **options) if parse else call.reply

    def _send(self) -> None:
        try:
            replies = self._exchange()
        except BaseException as error:
            # Those still gathering fail too, rather than each wait out a timeout of its own.
            self._answer([RedisConnectionError(str(error)) for _ in self._calls.copy()])
            raise
        self._answer(replies)

    def _exchange(self) -> list[Any]:
        """As redis-py's pipeline would, without its work for each argument and each reply."""
        connection = self._pool.get_connection()
        try:
            batch = [call.packed for call in self._calls.copy()]
            connection.send_packed_command([b"".join(batch)])
            return [_reply_from(connection) for _ in batch]
        except BaseException:
            connection.disconnect()  # Replies still to come must not reach the next batch.
            raise
        finally:
            self._pool.release(connection)

    def _answer(self, replies: list[Any]) -> None:
        with self._lock:
            answered, self._calls = self._calls[: len(replies)], self._calls[len(replies) :]
            next_sender = self._calls[:1]
        for call, reply in zip(answered, replies, strict=True):
            call.reply, call.is_answered = reply, True
        for call in (*next_sender, *answered):
            call.woken.set()


def _reply_from(connection: Any) -> Any:
    try:
        return connection.read_response()
    except ResponseError as refusal:
        return refusal
