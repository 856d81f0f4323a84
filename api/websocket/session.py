"""What is said on one socket: a hello, and then the table's updates and the seat's commands."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import closing
from contextvars import copy_context
from dataclasses import dataclass, field, replace
from http import HTTPStatus

from pydantic import TypeAdapter
from pydantic_core import to_json
from websockets.frames import CloseCode

from api.problems import problem_for
from api.websocket.connection import CLOSE_SECONDS, Connection
from api.websocket.messages import Command, Done, Heartbeat, Hello, Refused
from domain.malformed import read
from service.errors import RefusedError, TableDeletedError, Transport, or_raise
from service.json_input import read_json
from service.ops import request_times
from service.players.callers import Caller
from service.queries.waiting import Batch
from service.store.redis.wakeups import Waiter
from service.wiring import Service

HELLO_SECONDS = 10
# After the table's end, a command that was on its way still gets its answer.
LINGER_SECONDS = 2

_HELLO, _COMMAND = TypeAdapter(Hello), TypeAdapter(Command)


@dataclass
class Session:
    """The request's own thread sends the updates, and a second one carries out the commands."""

    service: Service
    connection: Connection
    caller: Caller
    table_id: str
    waiter: Waiter
    _is_answering: threading.Lock = field(default_factory=threading.Lock)
    _client_left: threading.Event = field(default_factory=threading.Event)

    def run(self) -> None:
        messages, code = self.connection.messages(), CloseCode.NORMAL_CLOSURE
        commands = threading.Thread(
            target=copy_context().run, args=[self._answer_all, messages], daemon=True
        )
        failure = None
        try:
            self._follow(self._greet(messages), commands)
            self._client_left.wait(LINGER_SECONDS)
        except Exception as error:
            failure = error
        # A command that ends the token, or the table, is answered first.
        with self._is_answering:
            if failure:
                is_outage = self._refuse(None, failure) >= HTTPStatus.INTERNAL_SERVER_ERROR
                code = CloseCode.TRY_AGAIN_LATER if is_outage else CloseCode.POLICY_VIOLATION
            self.connection.close(code)
        if commands.ident:
            commands.join(CLOSE_SECONDS)
        else:  # Hanging up on unread bytes could keep the refusal from arriving.
            self.connection.deadline = time.monotonic() + CLOSE_SECONDS
            deque(self.connection.messages(), maxlen=0)

    def _greet(self, messages: Iterator[bytes]) -> Hello:
        seconds = min(HELLO_SECONDS, self.service.settings.stall_seconds)
        self.connection.deadline = time.monotonic() + seconds
        if (raw := next(messages, None)) is None:
            raise RefusedError(Transport.NO_HELLO(seconds=seconds))
        self.connection.deadline = None
        hello = or_raise(read(_HELLO, self._parse(raw), "the hello"))
        language = hello.language or self.caller.language
        self.caller = replace(self.caller, token=hello.token or None, language=language)
        self.service.operator.limit_guesses(self.caller)
        return hello

    def _follow(self, hello: Hello, commands: threading.Thread) -> None:
        batches = self.service.waiting.batches(self.caller, self.table_id, hello, self.waiter)
        heartbeat = [to_json(Heartbeat())] if hello.heartbeats else []
        with closing(batches):
            self.connection.send(next(batches).encoded(_encode))
            commands.start()
            for batch in batches:
                if self._client_left.is_set():
                    return
                self.connection.send(batch.encoded(_encode) or heartbeat)

    def _answer_all(self, messages: Iterator[bytes]) -> None:
        try:
            for raw in messages:
                with self._is_answering:
                    if self.connection.is_open:
                        self._answer(raw)
        finally:
            self._client_left.set()
            self.waiter.wake(None)

    def _answer(self, raw: bytes) -> None:
        service, began, command_id = self.service, time.perf_counter(), None
        try:
            try:
                sent = self._parse(raw)
                if isinstance(sent, dict) and isinstance(sent.get("id"), str):
                    command_id = sent["id"]
            finally:
                service.limits.charge("actions", self.caller.address)
            command = or_raise(read(_COMMAND, sent, "the command"))
            key, signature = command.key or None, command.signature or ""
            caller = replace(self.caller, idempotency_key=key, signature=signature)
            receipt = service.seats.send(caller, self.table_id, command.sent, command.turn)
            self.connection.send([to_json(Done(id=command.id, receipt=receipt))], now=False)
            # The update is usually ready, and then both leave in one write.
            time.sleep(0)
            self.connection.send([])
        except Exception as error:
            if self._refuse(command_id, error) == HTTPStatus.UNAUTHORIZED:
                self.waiter.wake(None)  # If the token has been revoked, that ends the socket.
        request_times.count(service.counts, "SOCKET", "command", time.perf_counter() - began)

    def _parse(self, raw: bytes) -> object:
        return or_raise(read_json(raw, self.service.settings.max_nesting))

    def _refuse(self, command_id: str | None, error: Exception) -> int:
        if isinstance(error, TableDeletedError):
            error = self.service.operator.conceal(error, self.caller)
        problem, _ = problem_for(error, self.service, self.caller.language)
        self.connection.send([to_json(Refused(id=command_id, problem=problem))])
        return problem.status


def _encode(batch: Batch) -> list[bytes]:
    messages = [to_json(each) for each in batch.notes]
    if batch.events or batch.view:
        messages.append(to_json({"type": "update", "events": batch.events, "view": batch.view}))
    return messages
