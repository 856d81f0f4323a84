"""The Flask application: every route, and the web page."""

from collections.abc import Iterable, Mapping
from functools import lru_cache, partial
from typing import Any
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request
from werkzeug.exceptions import HTTPException
from werkzeug.middleware.proxy_fix import ProxyFix

from api import cors
from api.envelope import enveloped
from api.reading import path_of
from api.reporting import report
from api.routes import ROUTES
from api.routing import Route
from service.ops.health import start_heartbeat
from service.wiring import Service

REMEMBERED_PATHS = 1024


class Application(Flask):
    """Flask finds every route, and serves the page's files, OPTIONS, and what matches nothing.

    A declared route is served without Flask's contexts, which it has no use for and which cost
    more than a move's rules. So `flask.request` and Flask's hooks do not reach it: what is done
    around every request is WSGI middleware.
    """

    def __init__(self, service: Service) -> None:
        super().__init__(__name__)
        self._service = service
        self._routes = {route.handler.__name__: route for route in ROUTES}
        for name, route in self._routes.items():
            self.add_url_rule(route.rule, name, methods=[route.method])
        self.add_url_rule("/", "home", partial(self.send_static_file, "index.html"))
        self.register_error_handler(
            Exception, lambda error: report(service, request.environ, error)
        )
        self._urls = self.url_map.bind("")
        self._match = lru_cache(REMEMBERED_PATHS)(self._match_anew)

    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        route, parts = self._match(environ["REQUEST_METHOD"], path_of(environ))
        if route is None:
            return super().wsgi_app(environ, start_response)
        try:
            answer = route.serve(self._service, environ, parts)
        except Exception as error:
            answer = report(self._service, environ, error)
        return answer(environ, start_response)

    def _match_anew(self, method: str, path: str) -> tuple[Route | None, Mapping[str, Any]]:
        try:
            name, parts = self._urls.match(path, method)
        except HTTPException:
            return None, {}
        return (None, {}) if method == "OPTIONS" else (self._routes.get(name), parts)


def create_app(service: Service) -> Flask:
    start_heartbeat(service, "api")
    return build_app(service)


def build_app(service: Service) -> Flask:
    app, settings = Application(service), service.settings
    wrapped = enveloped(app.wsgi_app)
    if settings.allowed_origins:
        wrapped = cors.allowing(settings.allowed_origins, wrapped)
    if settings.trusted_proxies:
        wrapped = ProxyFix(wrapped, x_for=settings.trusted_proxies, x_proto=0)
    app.wsgi_app = wrapped  # type: ignore[method-assign,assignment]
    return app
