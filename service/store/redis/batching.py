"""Sending together the commands of all the requests that are waiting on Redis at one moment.

While one batch is away, the next gathers. Under load that makes one write, one read and one sync
of the disk serve many moves; when idle, a command leaves at once and alone.
"""

import threading
from dataclasses import dataclass
from typing import Any

from redis.commands import CoreCommands
from redis.exceptions import ConnectionError as RedisConnectionError


@dataclass(slots=True)
class _Call:
    command: tuple[Any, ...]
    options: dict[str, Any]
    # Set when the reply is in, or when it falls to this caller to send the next batch.
    woken: threading.Event
    is_answered: bool = False
    reply: Any = None


class Batcher(CoreCommands):
    """A Redis client, for commands that do not block."""

    def __init__(self, redis: Any) -> None:
        self._redis = redis
        self._lock = threading.Lock()
        # The batch that is away, and then those gathering. The first call's caller is the sender.
        self._calls: list[_Call] = []

    def execute_command(self, *command: Any, **options: Any) -> Any:
        call = _Call(command, options, threading.Event())
        with self._lock:
            self._calls.append(call)
            is_first = len(self._calls) == 1
        if not is_first:
            call.woken.wait()
        if not call.is_answered:
            self._send()
        if isinstance(call.reply, Exception):
            raise call.reply
        return call.reply

    def _send(self) -> None:
        try:
            pipeline = self._redis.pipeline(transaction=False)
            for call in self._calls.copy():
                pipeline.execute_command(*call.command, **call.options)
            replies = self._execute(pipeline)
        except BaseException as error:
            # Those still gathering fail too, rather than each wait out a timeout of its own.
            self._answer([RedisConnectionError(str(error)) for _ in self._calls.copy()])
            raise
        self._answer(replies)

    def _execute(self, pipeline: Any) -> list[Any]:
        replies: list[Any] = pipeline.execute(raise_on_error=False)
        return replies

    def _answer(self, replies: list[Any]) -> None:
        with self._lock:
            answered, self._calls = self._calls[: len(replies)], self._calls[len(replies) :]
            next_sender = self._calls[:1]
        for call, reply in zip(answered, replies, strict=True):
            call.reply, call.is_answered = reply, True
        for call in (*next_sender, *answered):
            call.woken.set()
