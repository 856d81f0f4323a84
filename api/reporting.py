"""Turning whatever a request raised into a problem, a count and, for a fault, a line in the log."""

from wsgiref.types import WSGIEnvironment

from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from api.answers import Answer
from api.envelope import PROBES
from api.problems import Transport, problem
from api.reading import language_of, path_of
from domain.language import Refusal, Translator
from service import logs
from service.errors import REDIS_ERRORS, CorruptTableError, RefusedError, Unavailable
from service.ops import metrics
from service.projections.handlers import set_aside
from service.wiring import Service


def report(service: Service, environ: WSGIEnvironment, error: Exception) -> Answer:
    refusal = _refusal_for(service, path_of(environ), error)
    metrics.count(service, metrics.REFUSALS, refusal.code)
    answer = problem(refusal, Translator(language_of(environ)))
    if isinstance(error, MethodNotAllowed):
        answer.headers = [("Allow", ", ".join(sorted(error.valid_methods or ())))]
    return answer


def _refusal_for(service: Service, path: str, error: Exception) -> Refusal:
    match error:
        case RefusedError():
            return error.refusal
        case NotFound():
            return Transport.NO_SUCH_ROUTE()
        case MethodNotAllowed():
            return Transport.METHOD_NOT_ALLOWED()
        case HTTPException():
            return Transport.BAD_REQUEST()
        case CorruptTableError():
            set_aside(service, error)
            return Unavailable.TABLE_UNREADABLE(seconds=3600)
    if isinstance(error, REDIS_ERRORS):
        if path not in PROBES:
            logs.warning("Redis is not answering", error=str(error))
        return Unavailable.STORE_UNAVAILABLE()
    logs.fault("A request failed", error)
    return Transport.INTERNAL_ERROR()
