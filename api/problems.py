"""The error handler: whatever a request raises becomes an RFC 9457 problem."""

from http import HTTPStatus

from flask import Response, request
from pydantic import Field
from pydantic_core import to_json
from werkzeug import exceptions as http

from api.context import get_service, read_language
from api.endpoint import respond
from api.hooks import PROBES
from api.messages import message_for
from domain.club.decide import ClubRefused
from domain.disputes.decide import DisputeRefused
from domain.language import Language, Refusal, Rule, Translator
from domain.malformed import Malformed
from domain.model import Model, added
from domain.referee.refusals import Unreadable
from domain.table.receipts import Notice
from domain.tournament.refusals import BadForTournament, NotEntrant, NotInTournament
from service import errors, logs
from service.advice.refusals import NoAdvice
from service.audit.inputs import BadEvidence
from service.ops import metrics
from service.referee.messages import UnreadableScriptError, script_message
from service.settings import SettingsError
from service.wiring import Service

MEDIA_TYPE = "application/problem+json"


class Problem(Model):
    type: str = "about:blank"
    title: str
    status: int
    code: str = Field(description="Stable, and the same in every language.")
    detail: str = Field(description="The precise cause, in the language of `Accept-Language`.")
    message: str | None = added(
        None,
        "For a person, in that language: what happened and what to do next, with no field's name"
        " or seat's number. Left out where only a program's mistake can be the cause.",
    )
    notice: Notice | None = added(None, "Only in a 409 to a seat's command.")


_STATUSES: dict[Rule | type[Rule], int] = {
    errors.Transport.BAD_REQUEST: 400,
    Malformed.NOT_TEXT: 400,
    Malformed.NOT_JSON: 400,
    errors.Unauthenticated: 401,
    errors.Forbidden: 403,
    NoAdvice.HINTS_NOT_ALLOWED: 403,
    ClubRefused.BANNED_FROM_CLUB: 403,
    NotEntrant: 403,
    errors.NotFound: 404,
    NotInTournament: 404,
    ClubRefused.NO_SUCH_MEMBER: 404,
    DisputeRefused.NO_SUCH_DISPUTE: 404,
    NoAdvice.NO_REVIEW: 404,
    errors.Transport.NO_SUCH_ROUTE: 404,
    errors.Transport.METHOD_NOT_ALLOWED: 405,
    errors.Gone: 410,
    errors.Transport.BODY_TOO_LARGE: 413,
    Unreadable.FILE_TOO_LARGE: 413,
    Malformed: 422,
    errors.Invalid: 422,
    BadForTournament: 422,
    Unreadable: 422,
    BadEvidence: 422,
    errors.Transport.UPGRADE_REQUIRED: 426,
    errors.Transport.NO_HELLO: 408,
    errors.Limited: 429,
    errors.Transport.INTERNAL_ERROR: 500,
    errors.NotOffered: 501,
    errors.Unavailable: 503,
    errors.Full: 503,
    NoAdvice.HINT_UNAVAILABLE: 503,
}
# Every other refusal comes from the rules of a game or of the table.
_REFUSED_BY_THE_RULES = 409


def status_of(rule: Rule) -> int:
    return _STATUSES.get(rule) or _STATUSES.get(type(rule), _REFUSED_BY_THE_RULES)


def problem_for(
    error: Exception, service: Service, language: Language, *, is_probe: bool = False
) -> tuple[Problem, Refusal]:
    refusal = _refusal_for(error, service, is_probe=is_probe)
    service.counts.add(metrics.REFUSALS, refusal.code)
    status = status_of(refusal.rule)
    translator = Translator(language)
    for_a_person = script_message if isinstance(error, UnreadableScriptError) else message_for
    problem = Problem(
        title=HTTPStatus(status).phrase,
        status=status,
        code=refusal.code,
        detail=refusal.detail(translator),
        message=for_a_person(refusal, translator),
        notice=error.notice if isinstance(error, errors.CommandRefusedError) else None,
    )
    return problem, refusal


def handle_error(error: Exception) -> Response:
    is_probe = request.path in PROBES
    body, refusal = problem_for(error, get_service(), read_language(), is_probe=is_probe)
    response = respond(to_json(body) + b"\n", status := body.status, MEDIA_TYPE)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    if status in (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
        response.headers["Retry-After"] = str(refusal.facts.get("seconds", 1))
    if isinstance(error, http.MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    return response


def _refusal_for(error: Exception, service: Service, *, is_probe: bool) -> Refusal:
    match error:
        case errors.RefusedError():
            return error.refusal
        case http.NotFound():
            return errors.Transport.NO_SUCH_ROUTE()
        case http.MethodNotAllowed():
            return errors.Transport.METHOD_NOT_ALLOWED()
        case http.HTTPException():
            return errors.Transport.BAD_REQUEST()
        case errors.DatabaseError() | SettingsError():
            logs.warning("The database is not available", error=str(error))
            return errors.Unavailable.DATABASE_UNAVAILABLE()
        case errors.CorruptTableError():
            service.indexes.set_aside(error)
            return errors.Unavailable.TABLE_UNREADABLE(seconds=3600)
        case errors.CorruptStreamError():
            logs.warning("A history is damaged", error=str(error))
            return errors.Unavailable.HISTORY_UNREADABLE(seconds=3600)
    if isinstance(error, errors.REDIS_ERRORS):
        if not is_probe:
            logs.warning(errors.redis_trouble(error), error=str(error))
        wording = errors.Full if errors.is_full(error) else errors.Unavailable
        return wording.STORE_UNAVAILABLE()
    logs.fault("A request failed", error)
    return errors.Transport.INTERNAL_ERROR()
