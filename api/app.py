"""The Flask application: every route, and what is done for every request."""

import re
import secrets
import time
from functools import partial
from typing import Any

from flask import Flask, Response, redirect, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.middleware.proxy_fix import ProxyFix

from api import cors
from api.problems import Transport, problem
from api.reading import language_of
from api.routes import ROUTES
from api.routing import Route
from domain.words import Refusal, Voice
from service import logs, metrics
from service.core import Service
from service.errors import OUTAGES, CorruptTableError, RefusedError, Unavailable
from service.health import start_pulse
from service.projections import set_aside

_REQUEST_ID = re.compile(r"[A-Za-z0-9._-]{1,64}")
_HEADERS = (
    ("Cache-Control", "no-store"),
    ("X-Content-Type-Options", "nosniff"),
    ("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'"),
)
_PROBES = ("/healthz", "/readyz", "/metrics")


def create_app(service: Service) -> Flask:
    start_pulse(service, "api")
    return build_app(service)


def build_app(service: Service) -> Flask:
    app = Flask(__name__)
    for route in ROUTES:
        view = partial(_serve, service, route)
        app.add_url_rule(route.rule, route.handler.__name__, view, methods=[route.method])
    app.add_url_rule("/", "home", lambda: redirect("/docs"))
    app.register_error_handler(Exception, partial(_report, service))
    app.before_request(_begin)
    app.after_request(_finish)
    if origins := service.settings.allowed_origins:
        app.after_request(partial(cors.allow, origins))
    if proxies := service.settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=0)  # type: ignore[method-assign]
    return app


def _serve(service: Service, route: Route, **path: Any) -> Response:
    return route.answer(service, request, path)


def _begin() -> None:
    environ = request.environ
    given = environ.get("HTTP_X_REQUEST_ID", "")
    logs.request_id.set(given if _REQUEST_ID.fullmatch(given) else secrets.token_hex(8))
    environ["tapete.began"] = time.perf_counter()


def _finish(response: Response) -> Response:
    response.headers.extend(_HEADERS)
    response.headers["X-Request-Id"] = logs.request_id.get() or ""
    if request.path not in _PROBES:
        elapsed = time.perf_counter() - request.environ["tapete.began"]
        status, ms = response.status_code, round(elapsed * 1000, 1)
        logs.info("request", method=request.method, path=request.path, status=status, ms=ms)
    return response


def _report(service: Service, error: Exception) -> Response:
    refusal = _refusal_for(service, error)
    metrics.count(service, metrics.REFUSALS, refusal.code)
    response = problem(refusal, Voice(language_of(request)))
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _refusal_for(service: Service, error: Exception) -> Refusal:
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
    if isinstance(error, OUTAGES):
        if request.path not in _PROBES:
            logs.warning("Redis is not answering", error=str(error))
        return Unavailable.STORE_UNAVAILABLE()
    logs.fault("A request failed", error)
    return Transport.INTERNAL_ERROR()
