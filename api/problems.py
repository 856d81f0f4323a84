"""Errors as RFC 9457 problems."""

from http import HTTPStatus

from pydantic import Field
from pydantic_core import to_json

from api.answers import Answer
from domain.language import Refusal, Rule, Translator
from domain.malformed import Malformed
from domain.model import Model
from domain.referee.refusals import Unreadable
from service.audit.inputs import BadEvidence
from service.errors import Forbidden, Invalid, Limited, NotFound, Unauthenticated, Unavailable

MEDIA_TYPE = "application/problem+json"


class Problem(Model):
    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(description="Stable, and the same in every language.")
    detail: str = Field(description="For a player, in the language of `Accept-Language`.")


class Transport(Rule):
    BAD_REQUEST = "The request could not be read", "No se pudo leer la petición"
    NO_SUCH_ROUTE = (
        "Nothing is served at this path; see /docs",
        "No hay nada en esta ruta; mira /docs",
    )
    METHOD_NOT_ALLOWED = "This path does not take this method", "Esta ruta no admite este método"
    BODY_TOO_LARGE = (
        "The body may be at most {limit} bytes",
        "El cuerpo puede tener como máximo {limit} bytes",
    )
    INTERNAL_ERROR = (
        "The server failed. Its log has the cause under this request's X-Request-Id",
        "El servidor falló. Su registro tiene la causa bajo el X-Request-Id de esta petición",
    )


_STATUSES: dict[Rule | type[Rule], int] = {
    Transport.BAD_REQUEST: 400,
    Malformed.NOT_TEXT: 400,
    Malformed.NOT_JSON: 400,
    Unauthenticated: 401,
    Forbidden: 403,
    NotFound: 404,
    Transport.NO_SUCH_ROUTE: 404,
    Transport.METHOD_NOT_ALLOWED: 405,
    Transport.BODY_TOO_LARGE: 413,
    Unreadable.FILE_TOO_LARGE: 413,
    Malformed: 422,
    Invalid: 422,
    Unreadable: 422,
    BadEvidence: 422,
    Limited: 429,
    Transport.INTERNAL_ERROR: 500,
    Unavailable: 503,
}
# Every other refusal comes from the rules of a game or of the table.
_REFUSED_BY_THE_RULES = 409


def status_of(rule: Rule) -> int:
    return _STATUSES.get(rule) or _STATUSES.get(type(rule), _REFUSED_BY_THE_RULES)


def problem(refusal: Refusal, translator: Translator) -> Answer:
    status = status_of(refusal.rule)
    body = Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        code=refusal.code,
        detail=refusal.detail(translator),
    )
    headers = []
    if status == HTTPStatus.UNAUTHORIZED:
        headers.append(("WWW-Authenticate", "Bearer"))
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        headers.append(("Retry-After", str(refusal.facts.get("seconds", 1))))
    return Answer(to_json(body) + b"\n", status, MEDIA_TYPE, headers)
