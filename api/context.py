"""The service behind the current request, and that request's caller, query and body."""

from typing import TypeVar

from flask import current_app, request
from pydantic import TypeAdapter
from werkzeug.exceptions import RequestEntityTooLarge

from api import BODY_UNREAD
from domain.language import LANGUAGES, Language
from domain.malformed import Malformed, read
from service.errors import RefusedError, Transport, Unauthenticated, or_raise
from service.players.callers import Caller
from service.wiring import Service

T = TypeVar("T")

LONGEST_KEY = 255


def get_service() -> Service:
    service: Service = current_app.extensions["tapete"]
    return service


def read_language() -> Language:
    wanted = (tag.lower()[:2] for tag, weight in request.accept_languages if weight)
    return next((known for tag in wanted for known in LANGUAGES if known == tag), LANGUAGES[0])


def read_caller(*, is_strict: bool) -> Caller:
    headers = request.headers
    scheme, _, rest = headers.get("Authorization", "").partition(" ")
    token = rest.strip() or None if scheme.lower() == "bearer" else None
    if not is_strict:
        return Caller(token, None, read_language(), request.remote_addr or "")
    if (scheme or rest) and not token:
        raise RefusedError(Unauthenticated.TOKEN_REQUIRED())
    key = headers.get("Idempotency-Key") or None
    if key and len(key) > LONGEST_KEY:
        raise RefusedError(Malformed.OVER_LIMIT(what="Idempotency-Key", limit=LONGEST_KEY))
    signature = headers.get("Tapete-Signature", "")
    return Caller(token, key, read_language(), request.remote_addr or "", signature=signature)


def read_query(shape: TypeAdapter[T]) -> T:
    """A parameter that is left empty counts as left out."""
    given = {}
    for name, value in request.args.items(multi=True):
        if value and name in given:
            raise RefusedError(Malformed.REPEATED_KEY(key=name))
        if value:
            given[name] = value
    return or_raise(read(shape, given, "the query"))


def read_body(limit: int) -> bytes:
    """Read the body whatever its Content-Type says, since `curl -d` calls everything a form."""
    declared = request.content_length or 0
    # Allow one more byte, because Werkzeug silently cuts a chunked body off at the limit.
    request.max_content_length = limit + 1
    try:
        if declared > limit or len(body := request.get_data()) > limit:
            raise RequestEntityTooLarge
    except RequestEntityTooLarge:
        raise RefusedError(Transport.BODY_TOO_LARGE(limit=limit)) from None
    except Exception:  # Each server has errors of its own for a body that is broken.
        body, declared = b"", 1
    if len(body) < declared:
        request.environ[BODY_UNREAD] = True
        raise RefusedError(Transport.BAD_REQUEST())
    return body
