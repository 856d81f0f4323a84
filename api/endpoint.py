"""The decorator that gives a view its typed input and output, and describes it for OpenAPI."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from http import HTTPStatus
from operator import attrgetter
from typing import Any, Literal, get_type_hints

from flask import Response, request
from pydantic import TypeAdapter
from pydantic_core import to_json

from api.context import get_service, read_body, read_caller, read_query
from domain.malformed import read
from domain.model import Model
from service.errors import TableDeletedError, or_raise
from service.json_input import read_json
from service.ops import limits
from service.players.callers import Caller
from service.settings import Settings

JSON = "application/json"
# It stands for an answer that is no HTTP body.
WEBSOCKET = "application/x-websocket"

_NO_FIELDS = TypeAdapter(Model)


@dataclass(frozen=True)
class Endpoint:
    """The view may take `caller`, a typed `query` and `body`, or `document`: the body unparsed."""

    status: int = 200
    # With "any", a token that means nothing here is ignored rather than refused.
    # A "reader" is a player, or has no token.
    token: Literal[
        "required", "optional", "any", "host", "player", "reader", "admin", "arbiter", None
    ] = None
    # Statuses beyond those that follow from having a query, a body, a token or a path to fill.
    refuses: tuple[int, ...] = ()
    media_type: str = JSON
    # What to describe the body and the answer as, where the view takes or gives them raw.
    accepts: Any = None
    answers: Any = None
    rate: limits.Rate | None = None
    # Whether a seat that has a key must sign this.
    is_signed: bool = False
    may_omit_body: bool = False
    most_bytes: Callable[[Settings], int] = attrgetter("max_body_bytes")

    def __call__(self, view: Callable[..., Any]) -> Callable[..., Response]:
        types = get_type_hints(view, include_extras=True)
        shapes = {name: TypeAdapter(types[name]) for name in ("query", "body") if name in types}

        @wraps(view)
        def serve(**arguments: Any) -> Response:
            service = get_service()
            most_bytes = self.most_bytes(service.settings)
            if self.rate:
                size = _size_to_charge(most_bytes) if "document" in types else 0
                service.limits.charge(self.rate, request.remote_addr or "", size)
            if "caller" in types:
                arguments["caller"] = self._read_caller()
            if "query" in types:
                arguments["query"] = read_query(shapes["query"])
            if "body" in types:
                raw = read_body(most_bytes) or (b"{}" if self.may_omit_body else b"")
                sent = or_raise(read_json(raw, service.settings.max_nesting))
                arguments["body"] = or_raise(read(shapes["body"], sent, "the body"))
            elif "document" in types:
                arguments["document"] = read_body(most_bytes)
            elif request.method not in ("GET", "HEAD"):
                _refuse_fields(read_body(most_bytes), service.settings)
            if (result := _call(view, arguments)) is None:
                return _no_content()
            if self.media_type == JSON:  # Long work gives its answer as JSON already.
                result = (result if isinstance(result, bytes) else to_json(result)) + b"\n"
            return respond(result, self.status, self.media_type)

        serve.endpoint = self  # type: ignore[attr-defined]
        return serve

    def _read_caller(self) -> Caller:
        caller = read_caller(is_strict=self.token != "any")
        if self.token:
            get_service().operator.limit_guesses(caller)
        if self.token == "any":
            get_service().policy.known_player(caller)  # It refuses a banned one.
        return caller


def respond(body: Any, status: int, media_type: str) -> Response:
    """No answer is cached: most hold one seat's cards, and all are soon out of date."""
    return Response(body, status, [("Cache-Control", "no-store")], media_type)


def _no_content() -> Response:
    response = respond(None, HTTPStatus.NO_CONTENT, JSON)
    del response.headers["Content-Type"]
    return response


def _call(view: Callable[..., Any], arguments: dict[str, Any]) -> Any:
    try:
        return view(**arguments)
    except TableDeletedError as deleted:
        if deleted.table_id != arguments.get("id"):
            raise
        raise get_service().operator.conceal(deleted, read_caller(is_strict=False)) from None


def _refuse_fields(raw: bytes, settings: Settings) -> None:
    """A route that takes no body allows `{}` and `null`, which some clients always send."""
    if raw and (sent := or_raise(read_json(raw, settings.max_nesting))) is not None:
        or_raise(read(_NO_FIELDS, sent, "the body"))


def _size_to_charge(most_bytes: int) -> int:
    """A body that is too large is not read, and one of unstated length may be the largest."""
    size = request.content_length
    if size is None:
        return most_bytes
    return size if size <= most_bytes else 0
