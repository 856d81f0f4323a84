"""Taking a request apart: its caller, its query and its body."""

from functools import lru_cache
from typing import TypeVar

from flask import Request
from pydantic import TypeAdapter
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from api.problems import Transport
from domain.malformed import Malformed, read
from domain.words import LANGUAGES, Language
from service.access import Caller
from service.errors import Invalid, RefusedError, Unauthenticated, granted

T = TypeVar("T")

LONGEST_KEY = 255
READ_BYTES = 64 * 1024


def language_of(request: Request) -> Language:
    return _best_language(request.environ.get("HTTP_ACCEPT_LANGUAGE", ""))


@lru_cache(maxsize=256)
def _best_language(header: str) -> Language:
    wanted = (
        tag.lower()[:2] for tag, weight in parse_accept_header(header, LanguageAccept) if weight
    )
    return next((known for tag in wanted for known in LANGUAGES if known == tag), LANGUAGES[0])


def caller_of(request: Request) -> Caller:
    token = None
    if authorization := request.environ.get("HTTP_AUTHORIZATION"):
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer" or not (token := token.strip()):
            raise RefusedError(Unauthenticated.TOKEN_REQUIRED())
    key = request.environ.get("HTTP_IDEMPOTENCY_KEY") or None
    if key and len(key) > LONGEST_KEY:
        raise RefusedError(Invalid.OVER_LIMIT(what="Idempotency-Key", limit=LONGEST_KEY))
    return Caller(token, key, language_of(request), request.remote_addr or "")


def query_of(request: Request, shape: TypeAdapter[T]) -> T:
    """A parameter that is left empty counts as left out."""
    given = {}
    for name, values in request.args.lists() if request.query_string else ():
        if len(values) > 1:
            raise RefusedError(Malformed.REPEATED_KEY(key=name))
        if values[0]:
            given[name] = values[0]
    return granted(read(shape, given, "the query"))


def body_of(request: Request, limit: int) -> bytes:
    """Whatever its Content-Type says: `curl -d` calls everything a form."""
    declared = request.content_length
    body = bytearray()
    while (declared or len(body)) <= limit:
        try:
            chunk = b"" if len(body) == declared else request.stream.read(READ_BYTES)
        except OSError as error:
            raise RefusedError(Transport.BAD_REQUEST()) from error
        if not chunk:
            return bytes(body)
        body += chunk
    raise RefusedError(Transport.BODY_TOO_LARGE(limit=limit))
