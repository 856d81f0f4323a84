"""The Flask application: every route, and how a refusal or a fault is reported."""

from collections.abc import Callable
from functools import partial
from typing import Any

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.middleware.proxy_fix import ProxyFix

from api import cors
from api.envelope import PROBES, enveloped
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


class Application(Flask):
    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is a coroutine, and Flask would inspect one on every request to find out."""
        return func


def create_app(service: Service) -> Flask:
    start_pulse(service, "api")
    return build_app(service)


def build_app(service: Service) -> Flask:
    app = Application(__name__)
    for route in ROUTES:
        view = partial(_serve, service, route)
        app.add_url_rule(route.rule, route.handler.__name__, view, methods=[route.method])
    app.add_url_rule("/", "home", partial(app.send_static_file, "index.html"))
    app.register_error_handler(Exception, partial(_report, service))
    if origins := service.settings.allowed_origins:
        app.after_request(partial(cors.allow, origins))
    app.wsgi_app = enveloped(app.wsgi_app)  # type: ignore[method-assign,assignment]
    if proxies := service.settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=proxies, x_proto=0)  # type: ignore[method-assign]
    return app


def _serve(service: Service, route: Route, **path: Any) -> Response:
    return route.serve(service, request._get_current_object(), path)  # type: ignore[attr-defined]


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
        if request.path not in PROBES:
            logs.warning("Redis is not answering", error=str(error))
        return Unavailable.STORE_UNAVAILABLE()
    logs.fault("A request failed", error)
    return Transport.INTERNAL_ERROR()
