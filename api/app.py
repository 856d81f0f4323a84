"""The application factory."""

import re

from flask import Flask
from flask_cors import CORS
from werkzeug.middleware.proxy_fix import ProxyFix

from api import hooks, problems
from api.routes import (
    advice,
    audit,
    chat,
    clubs,
    history,
    meeting,
    operator,
    page,
    players,
    referee,
    results,
    seeks,
    server,
    tables,
    tournaments,
)
from service.wiring import Service

# In the order in which the documentation lists them.
TOPICS = (
    tables,
    seeks,
    players,
    clubs,
    tournaments,
    meeting,
    chat,
    history,
    advice,
    results,
    audit,
    referee,
    operator,
    server,
)


def create_app(service: Service) -> Flask:
    app, settings = Flask(__name__), service.settings
    app.extensions["tapete"] = service
    app.before_request(hooks.begin_request)
    app.after_request(hooks.finish_request)
    app.register_error_handler(Exception, problems.handle_error)
    for topic in TOPICS:
        app.register_blueprint(topic.blueprint)
    app.register_blueprint(page.blueprint)
    if settings.allowed_origins:
        _allow_origins(app, settings.allowed_origins)
    if settings.trusted_proxies:
        app.wsgi_app = ProxyFix(app.wsgi_app, x_for=settings.trusted_proxies, x_proto=0)  # type: ignore[method-assign]
    return app


def _allow_origins(app: Flask, origins: set[str]) -> None:
    """Tokens travel in a header, never in a cookie, so no origin is trusted with credentials."""
    CORS(
        app,
        # If it were left as text, an origin such as http://[::1] would be taken for a pattern.
        origins="*" if "*" in origins else [re.compile(re.escape(o) + r"\Z") for o in origins],
        send_wildcard=True,
        always_send="*" in origins,
        expose_headers=["Retry-After", "Tapete-Time", "X-Request-Id"],
        max_age=7200,
    )
