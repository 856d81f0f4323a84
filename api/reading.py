"""Taking a request apart: its caller, its query and its body."""

from functools import lru_cache
from typing import TypeVar
from urllib.parse import parse_qsl

from flask import Request
from gunicorn.http.errors import ParseException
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
    for name, value in parse_qsl(request.query_string.decode(errors="replace")):
        if name in given:
            raise RefusedError(Malformed.REPEATED_KEY(key=name))
        given[name] = value
    return granted(read(shape, given, "the query"))


def body_of(request: Request, limit: int) -> bytes:
    """Whatever its Content-Type says: `curl -d` calls everything a form."""
    declared = request.content_length
    body = bytearray()
    while (declared or len(body)) <= limit:
        try:
            wanted = READ_BYTES if declared is None else min(READ_BYTES, declared - len(body))
            chunk = request.input_stream.read(wanted) if wanted else b""
        except (OSError, ParseException) as error:
            request.environ["tapete.cut_short"] = True
            raise RefusedError(Transport.BAD_REQUEST()) from error
        if not chunk:
            if len(body) < (declared or 0):
                raise RefusedError(Transport.BAD_REQUEST())
            return bytes(body)
        body += chunk
    raise RefusedError(Transport.BODY_TOO_LARGE(limit=limit))
