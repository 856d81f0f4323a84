"""Taking a request apart: its caller, its query and its body."""

from functools import lru_cache
from typing import TypeVar
from urllib.parse import parse_qsl
from wsgiref.types import WSGIEnvironment

from gunicorn.http.errors import ParseException
from pydantic import TypeAdapter
from werkzeug.datastructures import LanguageAccept
from werkzeug.http import parse_accept_header

from api import CUT_SHORT
from api.problems import Transport
from domain.language import LANGUAGES, Language
from domain.malformed import Malformed, read
from service.errors import Invalid, RefusedError, Unauthenticated, or_raise
from service.players.policy import Caller

T = TypeVar("T")

LONGEST_KEY = 255
READ_BYTES = 64 * 1024


def path_of(environ: WSGIEnvironment) -> str:
    return _as_text(environ["PATH_INFO"])


def _as_text(from_wsgi: str) -> str:
    return (
        from_wsgi if from_wsgi.isascii() else from_wsgi.encode("latin-1").decode(errors="replace")
    )


def address_of(environ: WSGIEnvironment) -> str:
    return environ.get("REMOTE_ADDR") or ""


def language_of(environ: WSGIEnvironment) -> Language:
    return _best_language(environ.get("HTTP_ACCEPT_LANGUAGE", ""))


@lru_cache(maxsize=256)
def _best_language(header: str) -> Language:
    wanted = (
        tag.lower()[:2] for tag, weight in parse_accept_header(header, LanguageAccept) if weight
    )
    return next((known for tag in wanted for known in LANGUAGES if known == tag), LANGUAGES[0])


def caller_of(environ: WSGIEnvironment) -> Caller:
    token = None
    if authorization := environ.get("HTTP_AUTHORIZATION"):
        scheme, _, token = authorization.partition(" ")
        if scheme.lower() != "bearer" or not (token := token.strip()):
            raise RefusedError(Unauthenticated.TOKEN_REQUIRED())
    key = environ.get("HTTP_IDEMPOTENCY_KEY") or None
    if key and len(key) > LONGEST_KEY:
        raise RefusedError(Invalid.OVER_LIMIT(what="Idempotency-Key", limit=LONGEST_KEY))
    return Caller(token, key, language_of(environ), address_of(environ))


@lru_cache(maxsize=256)
def read_query(query: str, shape: TypeAdapter[T]) -> T:
    """A parameter that is left empty counts as left out."""
    given = {}
    for name, value in parse_qsl(_as_text(query)):
        if name in given:
            raise RefusedError(Malformed.REPEATED_KEY(key=name))
        given[name] = value
    return or_raise(read(shape, given, "the query"))


def length_of(environ: WSGIEnvironment) -> int | None:
    """None if it is not stated. The server has refused any that is not a number."""
    stated = environ.get("CONTENT_LENGTH")
    return int(stated) if stated else None


def body_of(environ: WSGIEnvironment, limit: int) -> bytes:
    """Whatever its Content-Type says: `curl -d` calls everything a form."""
    declared = length_of(environ)
    body = bytearray()
    while (declared or len(body)) <= limit:
        try:
            wanted = READ_BYTES if declared is None else min(READ_BYTES, declared - len(body))
            chunk = environ["wsgi.input"].read(wanted) if wanted else b""
        except (OSError, ParseException) as error:
            environ[CUT_SHORT] = True
            raise RefusedError(Transport.BAD_REQUEST()) from error
        if not chunk:
            if len(body) < (declared or 0):
                raise RefusedError(Transport.BAD_REQUEST())
            return bytes(body)
        body += chunk
    raise RefusedError(Transport.BODY_TOO_LARGE(limit=limit))
