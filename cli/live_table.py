"""A table as it moves: its views, events, news and chat, and the answers to a seat's commands."""

import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from itertools import chain
from typing import Any

from websockets.exceptions import InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection

from cli.client import RETRY_STATUSES, TIMEOUT_SECONDS, Client, Outage, Problem, read_event
from cli.transports import open_socket, send, socket_messages, stream_messages
from domain.table.receipts import Receipt
from domain.table.view import View
from service.queries.chat_messages import ChatMessage, ChatPage
from service.queries.dispute_news import DisputeNews
from service.queries.narration import ToldEvent

RECONNECT_SECONDS = 0.2

_NO_ANSWER = Outage("no answer")


class LiveTable:
    """A thread follows the table from the event `after`, until its rematch is opened."""

    def __init__(self, client: Client, table: str, after: int) -> None:
        self._client, self._table, self._after = client, table, after
        # The latest view whose events have all arrived.
        self.view: View | None = None
        self._events: list[ToldEvent] = []
        self._news: dict[int, DisputeNews] = {}
        self._chat: dict[int, ChatMessage] = {}
        self._answers: dict[str, Any] = {}
        self._socket: ClientConnection | None = None
        self._failure: Exception | None = None
        self._has_had_socket = self._uses_http = self._is_rewound = False
        self._changed, self._closed = threading.Condition(), threading.Event()
        threading.Thread(target=self._follow, daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        if socket := self._socket:
            socket.close()

    def view_other_than(self, seq: int, seconds: float) -> View | None:
        has_moved = self._wait(lambda: self.view and self.view.seq != seq, seconds)
        return self.view if has_moved else None

    def view_from(self, seq: int) -> View:
        """Wait for the event `seq`, unless a restore of the server's store has undone it."""
        self._wait(lambda: self.view and (self.view.seq >= seq or self._is_rewound))
        self._is_rewound = False
        assert self.view
        return self.view

    def take_events(self, seq: int) -> list[ToldEvent]:
        """The events up to `seq` that have not been taken yet."""
        self.view_from(seq)
        with self._changed:
            taken = [each for each in self._events if each.seq <= seq]
            del self._events[: len(taken)]
        return taken

    def news(self) -> list[DisputeNews]:
        with self._changed:
            return list(self._news.values())

    def chat_after(self, id: int) -> list[ChatMessage]:
        with self._changed:
            return [each for each in self._chat.values() if each.id > id]

    def command(
        self, sent: Mapping[str, object], turn: int | None, key: str, signature: str | None
    ) -> Receipt | None:
        """Repeat the command until it is answered. None means that it must go by HTTP."""
        fields = {"id": key, "sent": sent, "turn": turn, "key": key, "signature": signature}

        def attempt() -> Receipt | Outage | None:
            self._wait(lambda: self._socket or self._uses_http, TIMEOUT_SECONDS)
            if (socket := self._socket) is None:
                return None if self._uses_http else _NO_ANSWER
            send(socket, {"type": "command", **fields})
            self._wait(lambda: key in self._answers or self._socket is not socket, TIMEOUT_SECONDS)
            if (answer := self._answers.pop(key, None)) is None:
                return _NO_ANSWER
            with self._client.parsing():
                if answer["type"] == "refused":
                    return self._client.outage_or_raise(answer["problem"])
                return Receipt.model_validate(answer["receipt"], extra="ignore")

        return self._client.retrying(attempt)

    def _wait(self, condition: Callable[[], object], seconds: float | None = None) -> bool:
        """Raises what stopped the thread, since only the main thread can end the command."""
        with self._changed:
            self._changed.wait_for(lambda: condition() or self._failure, seconds)
            if self._failure and not condition():
                raise self._failure
            return bool(condition())

    # The thread.

    def _follow(self) -> None:
        failure = None
        try:
            while True:
                self._client.retrying(self._follow_one_connection)
                if (self.view and self.view.rematch) or self._closed.wait(RECONNECT_SECONDS):
                    break
                # This reads the server's clock again, as this machine may have slept.
                self._client.view(self._table)
        except Exception as error:
            failure = error
        with self._changed:
            self._failure, self._uses_http = failure, not failure
            self._changed.notify_all()

    def _follow_one_connection(self) -> Outage | None:
        with ExitStack() as stack, self._client.parsing():
            if isinstance(opened := self._open(stack), Outage):
                return opened
            socket, messages = opened
            if (first := next(messages, None)) is None:
                return _NO_ANSWER
            if first["type"] == "refused":
                return self._client.outage_or_raise(first["problem"])
            self._send_commands_by(socket, uses_http=socket is None)
            stack.callback(self._send_commands_by, None, uses_http=socket is None)
            self._read_chat()
            for message in chain([first], messages):
                if self._closed.is_set():
                    break
                with self._changed:
                    self._receive(message)
                    self._changed.notify_all()
        return None

    def _open(self, stack: ExitStack) -> tuple[ClientConnection | None, Iterator[Any]] | Outage:
        client, query = self._client, {"after": self._after, "names": True, "rematch": True}
        try:
            socket = stack.enter_context(open_socket(client.server, self._table))
        except (ImportError, OSError, WebSocketException) as error:  # SOCKS needs another package.
            status = error.response.status_code if isinstance(error, InvalidStatus) else None
            if self._has_had_socket and status in (None, *RETRY_STATUSES):
                return Outage(str(error))
            stream = stack.enter_context(closing(client.stream(self._table, query)))
            return None, stream_messages(stream)
        self._has_had_socket = True
        send(socket, {"type": "hello", "token": client.token, "language": client.language, **query})
        return socket, socket_messages(socket)

    def _read_chat(self) -> None:
        """A connection brings only what is said after it opens. The game can do without it."""
        after: int | None = max(self._chat, default=0)
        with suppress(Problem):
            while after is not None:
                sent = self._client.call("GET", f"/tables/{self._table}/chat", after=after)
                page = ChatPage.model_validate(sent, extra="ignore")
                with self._changed:
                    self._chat |= {each.id: each for each in page.messages}
                after = page.next

    def _send_commands_by(self, socket: ClientConnection | None, *, uses_http: bool) -> None:
        with self._changed:
            self._socket, self._uses_http = socket, uses_http
            self._changed.notify_all()

    def _receive(self, message: Any) -> None:
        match message["type"]:
            case "update":
                for raw in message["events"]:
                    self._events.append(event := read_event(raw, None))
                    self._after = event.seq
                if message["view"]:
                    self._receive_view(self._client.read_view(message["view"]))
            case "dispute":
                news = DisputeNews.model_validate(message, extra="ignore")
                self._news[news.number] = news
            case "chat":
                said = ChatMessage.model_validate(message, extra="ignore")
                self._chat[said.id] = said
            case "refused" if message["id"] is None:
                self._client.outage_or_raise(message["problem"])
            case "done" | "refused":
                self._answers[message["id"]] = message

    def _receive_view(self, view: View) -> None:
        if view.seq < self._after:
            self._after, self._is_rewound = view.seq, True
            self._events = [each for each in self._events if each.seq <= view.seq]
        if view.seq == self._after:
            self.view = view
