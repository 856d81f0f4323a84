"""The OpenAPI 3.1 document, built from the routes as they are declared."""

import inspect
from collections.abc import Iterator, Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any, get_args, get_origin

from api import problems, sse
from api.answers import JSON
from api.reading import LONGEST_KEY
from api.routing import Route
from api.schemas import Schema, Schemas, Use
from service.queries.view_json import Encoded

_ABOUT = (
    "Dedo Cagado, Truco, La Brisca and La Escoba. A seat's token goes in `Authorization: Bearer`;"
    " without one you are a spectator. Sentences and refusals follow `Accept-Language`, in English"
    " or Spanish. Answers may gain fields, so ignore those that you do not know."
)
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "A repeat with this key gets the first result and changes nothing."
    " Without a token it needs 16 characters or more.",
    "schema": {"type": "string", "maxLength": LONGEST_KEY},
}
_LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "Resume after this `seq`.",
    "schema": {"type": "integer", "minimum": 0},
}
_SERVER_SENT_EVENT: Schema = {
    "type": "object",
    "description": "One message of the stream. Its `data` is JSON: an event, or a view.",
    "properties": {name: {"type": "string"} for name in ("id", "event", "data")},
}
_SECURITY: dict[str | None, list[dict[str, list[str]]]] = {
    "required": [{"token": []}],
    "optional": [{"token": []}, {}],
    "admin": [{"admin": []}],
    None: [],
}


def describe(routes: Sequence[Route]) -> dict[str, Any]:
    schemas = Schemas([(problems.Problem, "serialization"), *(u for r in routes for u in _uses(r))])
    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tapete", "version": version("tapete"), "description": _ABOUT},
        "tags": [{"name": tag} for tag in dict.fromkeys(route.tag for route in routes)],
        "paths": paths,
        "components": {
            "schemas": schemas.reachable_from(paths),
            "securitySchemes": {
                name: {"type": "http", "scheme": "bearer"} for name in ("token", "admin")
            },
        },
    }


def _body_type(route: Route) -> Any:
    return route.accepts or route.types.get("body")


def _answer_type(route: Route) -> Any:
    returned = route.answers or route.types["return"]
    return get_args(returned)[0] if get_origin(returned) is Encoded else returned


def _uses(route: Route) -> Iterator[Use]:
    for sent in filter(None, (route.types.get("query"), _body_type(route))):
        yield sent, "validation"
    if route.media_type == JSON:
        yield _answer_type(route), "serialization"


def _operation(route: Route, schemas: Schemas) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(route.handler) or "").partition("\n\n")
    answer = schemas.of(_answer_type(route)) if route.media_type == JSON else {"type": "string"}
    if route.media_type == sse.MEDIA_TYPE:
        answer = _SERVER_SENT_EVENT
    responses = {route.status: {route.media_type: {"schema": answer}}}
    for status in _refusals(route):
        responses[status] = {problems.MEDIA_TYPE: {"schema": schemas.of(problems.Problem)}}
    operation = {
        "operationId": route.handler.__name__,
        "tags": [route.tag],
        "summary": summary,
        "description": " ".join(description.split()),
        "security": _SECURITY[route.token],
        "parameters": list(_parameters(route, schemas)),
        "responses": {
            str(status): {"description": HTTPStatus(status).phrase, "content": content}
            for status, content in responses.items()
        },
    }
    if body := _body_type(route):
        content = {JSON: {"schema": schemas.of(body, "validation")}}
        operation["requestBody"] = {"required": True, "content": content}
    return operation


def _refusals(route: Route) -> list[int]:
    statuses = set(route.refuses)
    statuses |= {400, 413, 422} if _body_type(route) else set()
    statuses |= {422} if "query" in route.types else set()
    statuses |= {401, 422} if "caller" in route.types else set()
    statuses |= {404} if route.path_names else set()
    statuses |= {429, 503} if route.rate else set()
    statuses |= {503} if "service" in route.types else set()
    return sorted(statuses)


def _parameters(route: Route, schemas: Schemas) -> Iterator[dict[str, Any]]:
    for name in route.path_names:
        kind = {"type": "integer", "minimum": 0} if route.types[name] is int else {"type": "string"}
        yield {"name": name, "in": "path", "required": True, "schema": kind}
    if query := route.types.get("query"):
        for name, schema in schemas.component(query, "validation")["properties"].items():
            about = schema.get("description", "")
            yield {"name": name, "in": "query", "description": about, "schema": _not_null(schema)}
    if route.method == "POST":
        yield _IDEMPOTENCY_KEY
    if route.media_type == sse.MEDIA_TYPE:
        yield _LAST_EVENT_ID


def _not_null(schema: Schema) -> Schema:
    """A query string has no null: such a parameter is simply left out."""
    plain = {
        key: value for key, value in schema.items() if key != "description" and value is not None
    }
    choices = [each for each in plain.pop("anyOf", ()) if each != {"type": "null"}]
    return plain | (choices[0] if len(choices) == 1 else {"anyOf": choices} if choices else {})
