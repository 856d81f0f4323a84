"""A client of the public API, which retries through a restart of the server."""

import json
import secrets
import shlex
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from math import inf
from typing import Any, Literal, NamedTuple, TypeVar
from urllib.parse import quote

import click
import httpx

from cli.terminal.common import Failure
from domain.events import Fact
from domain.games import GAMES
from domain.language import Phrase, Translator
from domain.table.catalog import EVENTS
from domain.table.receipts import Notice, Receipt
from domain.table.view import View, Viewer, view_model
from domain.times import moment
from service.queries.dispute_news import DisputeNews
from service.queries.narration import ToldEvent
from service.signing import PublicKey

T = TypeVar("T")

DEFAULT_SERVER = "http://127.0.0.1:8000"
RETRY_SECONDS = 60
TIMEOUT_SECONDS = 10
# A token must be printable ASCII, since it is sent in a header.
TOKEN_FORM = r"^[!-~]+$"

RETRY_STATUSES = {429, 502, 503, 504}
# Waiting does not mend the first, and the second must not hold up a game.
_NOT_RETRIED = ("table_unreadable", "chatting_too_fast")
_NEVER_CONNECTED = (httpx.ConnectError, httpx.ConnectTimeout)

_NO_SERVER = Phrase(
    "Nothing answers at {server}. Start a server with `tapete serve` (or `make run` in a clone),"
    " or name another with --server or TAPETE_SERVER.",
    "Nada responde en {server}. Arranca un servidor con `tapete serve` (o `make run` en un clon),"
    " o indica otro con --server o TAPETE_SERVER.",
)
_SILENT = Phrase("The server is not answering", "El servidor no responde")
_RETRYING = Phrase(
    "{why}. Trying again for up to {seconds} s.",
    "{why}. Se volverá a intentar durante {seconds} s.",
)
_GAVE_UP = Phrase(
    "The server at {server} did not come back: {why}", "El servidor de {server} no ha vuelto: {why}"
)
_NOT_UNDERSTOOD = Phrase(
    "What answers at {server} is not a Tapete server that this version understands.",
    "Lo que responde en {server} no es un servidor de Tapete que esta versión entienda.",
)


class Problem(Failure):
    """The server's refusal."""

    def __init__(self, code: str, detail: str, notice: Notice | None = None) -> None:
        super().__init__(detail)
        self.code, self.notice = code, notice


class Outage(NamedTuple):
    why: str
    retry_after: int = 0
    # The server's explanation, if it gave one.
    detail: str = ""


def is_loopback(server: str) -> bool:
    return httpx.URL(server).host in ("127.0.0.1", "localhost", "::1")


def path_part(typed: str) -> str:
    """An id as one part of a path, which not even `..` can leave."""
    return quote(typed.strip(), safe="", errors="replace").replace(".", "%2E")


def server_flag(server: str) -> str:
    """The `--server` option to add to a printed command, if it needs one."""
    return "" if server == DEFAULT_SERVER else f" --server {shlex.quote(server)}"


def _read_server(ctx: click.Context, param: click.Parameter, typed: str) -> str:
    address = typed.strip()
    try:
        url = httpx.URL(address if "://" in address else f"http://{address}")
        url.host.encode("idna")
        if url.scheme in ("http", "https") and url.host and 0 < (url.port or 1) < 2**16:
            return str(url.copy_with(query=None, fragment=None)).rstrip("/")
    except (httpx.InvalidURL, UnicodeError):
        pass
    raise click.BadParameter(f"{typed!r} is not an address such as {DEFAULT_SERVER}.")


server_option = click.option(
    "--server",
    metavar="URL",
    default=DEFAULT_SERVER,
    envvar="TAPETE_SERVER",
    show_default=True,
    callback=_read_server,
    help="The server's address. TAPETE_SERVER sets it too.",
)


class Client:
    """`warn` is called once for each outage. `token` goes with calls that name no other."""

    def __init__(self, server: str, translator: Translator, warn: Callable[[str], None]) -> None:
        self.server, self.language = server, translator.language
        self.token: str | None = None
        self._translator = translator
        self._warn = warn
        self._has_answered = self._has_warned = False
        # The server's clock less `time.monotonic()`.
        self._clock_offset = time.time() - time.monotonic()
        self._http = httpx.Client(
            base_url=f"{server}/v1",
            headers={"Accept-Language": translator.language, "Content-Type": "application/json"},
            trust_env=not is_loopback(server),
        )

    def seconds_until(self, stamp: str) -> float:
        """By the server's clock, whatever this machine's says."""
        return moment(stamp) / 1000 - self._clock_offset - time.monotonic()

    def create(self, request: Mapping[str, object]) -> View:
        return self.read_view(self.call("POST", "/tables", body=request))

    def join(self, table: str, request: Mapping[str, object]) -> tuple[str, Receipt]:
        """The seat's token, and the receipt that names the seat."""
        seated = self.call("POST", f"/tables/{table}/seats", body=request)
        with self.parsing():
            return str(seated["token"]), Receipt.model_validate(seated["receipt"], extra="ignore")

    def command(
        self,
        method: str,
        table: str,
        path: str,
        body: object = None,
        turn: int | None = None,
        signature: str | None = None,
        key: str | None = None,
    ) -> View:
        """Send a seat's command. The view that answers it holds a receipt."""
        path = f"/tables/{table}/{path}"
        return self.read_view(
            self.call(method, path, body, signature=signature, key=key, turn=turn)
        )

    def keys(self) -> list[PublicKey]:
        listed = self.call("GET", "/keys")
        with self.parsing():
            return [PublicKey.of(each["public_key"]) for each in listed["keys"]]

    def view(self, table: str) -> View:
        return self.read_view(self.call("GET", f"/tables/{table}"))

    def stream(self, table: str, query: Mapping[str, int]) -> httpx.Response:
        """The table's server-sent events, open and unread."""
        path, headers = f"/tables/{table}/stream", _bearer(self.token)
        request = self._http.build_request(
            "GET", path, params=query, headers=headers, timeout=RETRY_SECONDS
        )
        return self._or_raise(self.retrying(lambda: self._send(request, None)))

    def dispute_news(self, table: str, after: int = 0) -> list[DisputeNews]:
        page = self.call("GET", f"/tables/{table}/disputes/news", after=after, names=True)
        with self.parsing():
            return [DisputeNews.model_validate(each, extra="ignore") for each in page["news"]]

    def view_at(self, table: str, seq: int, viewer: Viewer) -> View:
        return self.read_view(self.call("GET", f"/tables/{table}/replay/{seq}", seat=viewer))

    def events(self, table: str, after: int = 0, viewer: Viewer = None) -> Iterator[ToldEvent]:
        cursor: int | None = after
        while cursor is not None:
            path = f"/tables/{table}/events"
            page = self.call("GET", path, after=cursor, limit=1000, seat=viewer, names=True)
            with self.parsing():
                events, cursor = [read_event(raw, viewer) for raw in page["events"]], page["next"]
            yield from events

    def download(self, table: str, what: Literal["record", "case"], max_bytes: int) -> bytes:
        """The unparsed file, for an audit. The download stops once it is over `max_bytes`."""
        path = f"/tables/{table}/{what}"
        request = self._http.build_request(
            "GET", path, headers=_bearer(self.token), timeout=RETRY_SECONDS
        )
        return self._or_raise(self.retrying(lambda: self._send(request, max_bytes))).content

    def records(self, filters: Mapping[str, str]) -> Iterator[bytes]:
        """JSON Lines, in chunks. Nothing is retried: a cut raises `httpx.RequestError`."""
        headers = _bearer(self.token)
        # A search that finds little may be silent for long.
        timeout = httpx.Timeout(TIMEOUT_SECONDS, read=10 * RETRY_SECONDS)
        try:
            with self._http.stream(
                "GET", "/records", params=filters, headers=headers, timeout=timeout
            ) as answer:
                if not answer.is_success:
                    self._or_raise(httpx.Response(answer.status_code, content=_body(answer, 2**16)))
                if "ndjson" not in answer.headers.get("Content-Type", ""):
                    raise self._failure(_NOT_UNDERSTOOD)
                yield from answer.iter_bytes()
        except _NEVER_CONNECTED:
            raise self._failure(_NO_SERVER) from None

    def read_view(self, body: Any) -> View:
        with self.parsing():
            return view_model(GAMES[body["game"]]).model_validate(body, extra="ignore")

    def call(
        self,
        method: str,
        path: str,
        body: object = None,
        token: str | None = None,
        signature: str | None = None,
        key: str | None = None,
        **query: Any,
    ) -> Any:
        headers = {} if method == "GET" else {"Idempotency-Key": key or secrets.token_hex(16)}
        headers |= _bearer(token or self.token)
        headers |= {"Tapete-Signature": signature} if signature else {}
        request = self._http.build_request(
            method,
            path,
            params={name: value for name, value in query.items() if value is not None},
            # In ASCII, so that an argument that is not text reaches the server and is refused.
            content=None if body is None else json.dumps(body),
            headers=headers,
            timeout=TIMEOUT_SECONDS + query.get("wait", 0),
        )
        response = self._or_raise(self.retrying(lambda: self._send(request, inf)))
        with self.parsing():
            return None if response.status_code == httpx.codes.NO_CONTENT else response.json()

    def _or_raise(self, response: httpx.Response) -> httpx.Response:
        if response.is_success:
            return response
        with self.parsing():
            raise _problem(response.json())

    def outage_or_raise(self, problem: Any) -> Outage:
        """Judge a problem that came by the socket as one that comes by HTTP is judged."""
        if problem["status"] not in RETRY_STATUSES or problem["code"] in _NOT_RETRIED:
            raise _problem(problem)
        return Outage(str(problem["code"]), detail=_words(problem).partition(". ")[0])

    def retrying(self, attempt: Callable[[], T | Outage]) -> T:
        """A command's attempts must share an idempotency key, so that a repeat is harmless."""
        deadline, pause = None, 0.1
        while isinstance(outcome := attempt(), Outage):
            deadline = deadline or time.monotonic() + RETRY_SECONDS
            pause = max(min(2 * pause, 2), outcome.retry_after)
            if time.monotonic() + pause > deadline:
                raise self._failure(_GAVE_UP, why=outcome.detail or outcome.why)
            if not self._has_warned:
                self._has_warned = True
                why = outcome.detail or self._translator.say(_SILENT, {})
                self._warn(self._translator.say(_RETRYING, {"why": why, "seconds": RETRY_SECONDS}))
            time.sleep(pause)
        self._has_warned = False
        return outcome

    def _send(self, request: httpx.Request, max_bytes: float | None) -> httpx.Response | Outage:
        """With `max_bytes` as None, a success is left open for the caller to read."""
        try:
            opened = self._http.send(request, stream=True)
            with suppress(KeyError, OverflowError, ValueError):
                self._clock_offset = moment(opened.headers["Tapete-Time"]) / 1000 - time.monotonic()
            if max_bytes is None and opened.is_success:
                return opened
            with closing(opened):
                body = _body(opened, inf if max_bytes is None else max_bytes)
            response = httpx.Response(opened.status_code, content=body)
        except httpx.RequestError as error:
            if not self._has_answered and isinstance(error, _NEVER_CONNECTED):
                raise self._failure(_NO_SERVER) from None
            return Outage(str(error) or type(error).__name__)
        self._has_answered = True
        is_final = response.status_code not in RETRY_STATUSES
        if is_final or any(code in response.text for code in _NOT_RETRIED):
            return response
        seconds = opened.headers.get("Retry-After", "")
        why = f"{response.status_code} {response.reason_phrase}"
        return Outage(why, int(seconds) if seconds.isdecimal() else 0, _detail(response))

    @contextmanager
    def parsing(self) -> Iterator[None]:
        try:
            yield
        except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
            raise self._failure(_NOT_UNDERSTOOD) from None

    def _failure(self, phrase: Phrase, **facts: object) -> Failure:
        return Failure(self._translator.say(phrase, {"server": self.server, **facts}))


def _bearer(token: str | None) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"} if token else {}


def _problem(problem: Any) -> Problem:
    notice = problem.get("notice") and Notice.model_validate(problem["notice"])
    return Problem(str(problem["code"]), _words(problem), notice)


def _words(problem: Any) -> str:
    """Ids, tokens, options and settings are typed here, and the detail names the wrong one."""
    status, code = problem.get("status"), problem.get("code")
    was_typed = status in (404, 422, 501) or code in ("wrong_token", "no_operator")
    return str(problem["detail"] if was_typed else problem.get("message", problem["detail"]))


def _detail(response: httpx.Response) -> str:
    """The first sentence of a problem. The rest says to try again, which the client does."""
    try:
        return _words(response.json()).partition(". ")[0]
    except (AttributeError, LookupError, RecursionError, TypeError, ValueError):
        return ""


def _body(response: httpx.Response, max_bytes: float) -> bytes:
    body = bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > max_bytes:
            break
    return bytes(body)


def read_event(raw: dict[str, Any], viewer: Viewer) -> ToldEvent:
    """An event that is newer than this client keeps its sentence and loses its data."""
    model: type[Fact] = Fact
    if kind := EVENTS.get(raw["type"]):
        model = kind if viewer == "all" else kind.seen_as or kind
    fact = model.model_validate(raw["data"], extra="ignore")
    return ToldEvent.model_validate({**raw, "data": fact}, extra="ignore")
