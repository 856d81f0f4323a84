"""Routes declared once, for Flask to serve and for the OpenAPI document to describe.

A handler asks for what it needs by name: `service`, `caller`, `last_event_id`, the parts of its
path, and `query` and `body`, which are parsed to the types that it gives them. With `document` it
gets the body unparsed.
"""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from operator import attrgetter
from typing import Any, Literal, TypeVar, get_type_hints
from wsgiref.types import WSGIEnvironment

from pydantic import TypeAdapter
from pydantic_core import to_json

from api import reading
from api.answers import JSON, Answer
from domain.malformed import read
from service.errors import or_raise
from service.json_input import read_json
from service.ops import limits
from service.queries.view_json import Encoded
from service.settings import Settings
from service.wiring import Service

Handler = TypeVar("Handler", bound=Callable[..., Any])


@dataclass(frozen=True)
class Route:
    method: str
    path: str
    handler: Callable[..., Any]
    tag: str
    status: int = 200
    token: Literal["required", "optional", "admin", None] = None
    # Statuses beyond those that follow from having a query, a body, a token or a path to fill.
    refuses: tuple[int, ...] = ()
    media_type: str = JSON
    # What to describe the body and the answer as, where the handler takes or gives them raw.
    accepts: Any = None
    answers: Any = None
    rate: limits.Rate | None = None
    most_bytes: Callable[[Settings], int] = attrgetter("max_body_bytes")

    @cached_property
    def types(self) -> dict[str, Any]:
        return get_type_hints(self.handler, include_extras=True)

    @cached_property
    def shapes(self) -> dict[str, TypeAdapter[Any]]:
        names = ("query", "body")
        return {name: TypeAdapter(self.types[name]) for name in names if name in self.types}

    @property
    def path_names(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)

    @property
    def rule(self) -> str:
        """The path as Flask writes it."""
        rule = self.path
        for name in self.path_names:
            converter = "int" if self.types[name] is int else "string"
            rule = rule.replace(f"{{{name}}}", f"<{converter}:{name}>")
        return rule

    def serve(self, service: Service, environ: WSGIEnvironment, path: Mapping[str, Any]) -> Answer:
        arguments, types, settings = {**path}, self.types, service.settings
        most_bytes = self.most_bytes(settings)
        if self.rate:
            size = _size_to_charge(environ, most_bytes) if "document" in types else 0
            limits.charge(service, self.rate, reading.address_of(environ), size)
        if "service" in types:
            arguments["service"] = service
        if "caller" in types:
            arguments["caller"] = reading.caller_of(environ)
        if "query" in types:
            arguments["query"] = reading.read_query(environ["QUERY_STRING"], self.shapes["query"])
        if "last_event_id" in types:
            arguments["last_event_id"] = environ.get("HTTP_LAST_EVENT_ID")
        if "body" in types:
            sent = or_raise(read_json(reading.body_of(environ, most_bytes), settings.max_nesting))
            arguments["body"] = or_raise(read(self.shapes["body"], sent, "the body"))
        if "document" in types:
            arguments["document"] = reading.body_of(environ, most_bytes)
        result = self.handler(**arguments)
        if self.media_type == JSON:
            result = (result if isinstance(result, Encoded) else to_json(result)) + b"\n"
        return Answer(result, self.status, self.media_type)


def _size_to_charge(environ: WSGIEnvironment, most_bytes: int) -> int:
    """A body that is too large is not read, and one of unstated length may be the largest."""
    size = reading.length_of(environ)
    if size is None:
        return most_bytes
    return size if size <= most_bytes else 0


@dataclass(frozen=True)
class Routes:
    """The routes of one topic."""

    tag: str
    declared: list[Route] = field(default_factory=list)

    def __call__(self, method: str, path: str, **details: Any) -> Callable[[Handler], Handler]:
        def declare(handler: Handler) -> Handler:
            self.declared.append(Route(method, path, handler, self.tag, **details))
            return handler

        return declare
