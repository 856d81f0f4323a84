"""The OpenAPI 3.1 document, built from the application's URL map and its views' types."""

import inspect
import re
from collections.abc import Iterator
from functools import reduce
from http import HTTPStatus
from importlib.metadata import version
from operator import or_
from typing import Any, NamedTuple, get_args, get_type_hints

from flask import Flask

from api import problems, sse
from api.context import LONGEST_KEY
from api.endpoint import JSON, WEBSOCKET, Endpoint
from api.openapi.codes import code_tables
from api.openapi.schemas import Schema, Schemas, Use
from api.websocket.messages import FromClient, FromServer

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
_SIGNATURE = {
    "name": "Tapete-Signature",
    "in": "header",
    "description": "`SEQ:SIGNATURE`, required from a seat that has a `key`. `SIGNATURE` is that"
    ' key\'s Ed25519 signature, in hexadecimal, of the RFC 8785 JSON of `["tapete/command/1",'
    " {table, seat, sent, seq, hash}]`. `table` is the table's id; `SEQ`, `seq` and `hash` are the"
    " view's; `sent` is the command as its receipt will state it, as in `legal`. It lasts until the"
    " turn passes or the seat makes another command.",
    "schema": {"type": "string"},
}
_LAST_EVENT_ID = {
    "name": "Last-Event-ID",
    "in": "header",
    "description": "Resume after this `seq`.",
    "schema": {"type": "integer", "minimum": 0},
}
_ANSWER_HEADERS = {
    "Tapete-Time": "The server's clock, in ISO 8601. Count down to a `deadline` from this time.",
    "X-Request-Id": "The request's id in the server's log.",
    "Retry-After": "With a 429 or a 503, the seconds to wait before trying again.",
}
_BODILESS = (HTTPStatus.SWITCHING_PROTOCOLS, HTTPStatus.NO_CONTENT)
_HEADER_LINKS = {name: {"$ref": f"#/components/headers/{name}"} for name in _ANSWER_HEADERS}
_SERVER_SENT_EVENT: Schema = {
    "type": "object",
    "description": "One message of the stream. Its `data` is JSON: an event, a view, or a message"
    " such as `chat`, which the socket gives in the same form. At `/v1/me/stream` it is a table.",
    "properties": {name: {"type": "string"} for name in ("id", "event", "data")},
}
# Some tools check a stream message by message; generated clients read it as text.
_STREAM: Schema = {"anyOf": [_SERVER_SENT_EVENT, {"type": "string"}]}
# openapi-python-client drops an answer that has no type that it knows, and JSON Lines is not one.
_AS_A_FILE = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
_TOKENS = {
    "token": "A seat's token, given once, in the answer to taking the seat. It shows that seat's"
    " cards and makes its moves, at that table alone, until you leave. A guest's cannot be"
    " replaced.",
    "player": "A player's token, one for each device, from `POST /v1/players` or `/v1/me/tokens`."
    " It opens `/v1/me`, joins tables as that player, and serves as its seat's token at any.",
    "host": "A table's `host_token`, given to whoever opened it. It watches the table and, until"
    " the start, arranges its seats or cancels it.",
    "invitation": "A table's `invitation`, given with the host's token. It watches a private"
    " table, and takes a free seat there.",
    "admin": "The operator's token: the server's `TAPETE_ADMIN_TOKEN`. It opens the `/v1/admin`"
    " routes, which are closed if the server has none, and does all that a host's token does.",
}
_ANY: list[dict[str, list[str]]] = [{name: []} for name in _TOKENS]
_ANY.append({})
_SECURITY: dict[str | None, list[dict[str, list[str]]]] = {
    "required": [{"token": []}, {"player": []}],
    "optional": _ANY,
    "any": _ANY,
    "player": [{"player": []}],
    "reader": [{"player": []}, {}],
    "host": [{"host": []}, {"admin": []}],
    "admin": [{"admin": []}],
    "arbiter": [{"admin": []}, {"player": []}],
    None: [],
}


class Route(NamedTuple):
    method: str
    path: str
    tag: str
    view: Any
    endpoint: Endpoint
    types: dict[str, Any]

    @property
    def path_names(self) -> list[str]:
        return re.findall(r"{(\w+)}", self.path)


def routes_of(app: Flask) -> Iterator[Route]:
    rules = {rule.endpoint: rule for rule in app.url_map.iter_rules()}
    for name, view in app.view_functions.items():
        if endpoint := getattr(view, "endpoint", None):
            (method,) = set(rules[name].methods or ()) - {"HEAD", "OPTIONS"}
            path = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", rules[name].rule)
            types = get_type_hints(view, include_extras=True)
            yield Route(method, path, name.partition(".")[0], view, endpoint, types)


def describe(app: Flask) -> dict[str, Any]:
    if "openapi" not in app.extensions:
        app.extensions["openapi"] = _document(list(routes_of(app)))
    return dict(app.extensions["openapi"])


def _document(routes: list[Route]) -> dict[str, Any]:
    schemas = Schemas([(problems.Problem, "serialization"), *(u for r in routes for u in _uses(r))])
    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Tapete", "version": version("tapete"), "description": _ABOUT},
        "tags": [{"name": tag} for tag in dict.fromkeys(route.tag for route in routes)],
        "paths": paths,
        "x-codes": code_tables(),
        "components": {
            "parameters": {each["name"]: each for each in (_IDEMPOTENCY_KEY, _SIGNATURE)},
            "headers": {
                name: {"description": about, "schema": {"type": "string"}}
                for name, about in _ANSWER_HEADERS.items()
            },
            "schemas": schemas.reachable_from(paths),
            "securitySchemes": {
                name: {"type": "http", "scheme": "bearer", "description": about}
                for name, about in _TOKENS.items()
            },
        },
    }


def _body_type(route: Route) -> Any:
    return route.endpoint.accepts or route.types.get("body")


def _answer_type(route: Route) -> Any:
    """Without `bytes`, which stands for the same answer as JSON."""
    returned = route.endpoint.answers or route.types["return"]
    if bytes not in get_args(returned):
        return returned
    return reduce(or_, (each for each in get_args(returned) if each is not bytes))


def _uses(route: Route) -> Iterator[Use]:
    for sent in filter(None, (route.types.get("query"), _body_type(route))):
        yield sent, "validation"
    if route.endpoint.media_type == JSON:
        yield _answer_type(route), "serialization"
    elif route.endpoint.media_type == WEBSOCKET:
        yield from ((FromClient, "validation"), (FromServer, "serialization"))


def _operation(route: Route, schemas: Schemas) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(route.view) or "").partition("\n\n")
    media_type = route.endpoint.media_type
    answer = schemas.of(_answer_type(route)) if media_type == JSON else {"type": "string"}
    responses = {route.endpoint.status: {media_type: {"schema": answer}}}
    if media_type == sse.MEDIA_TYPE:
        responses[route.endpoint.status] = {media_type: {"schema": _STREAM}}
        responses[HTTPStatus.NO_CONTENT.value] = {}
    elif media_type == "application/x-ndjson":
        responses[route.endpoint.status] |= _AS_A_FILE
    for status in _refusals(route):
        responses[status] = {problems.MEDIA_TYPE: {"schema": schemas.of(problems.Problem)}}
    operation = {
        "operationId": route.view.__name__,
        "tags": [route.tag],
        "summary": summary,
        "description": " ".join(description.split()),
        "security": _SECURITY[route.endpoint.token],
        "parameters": list(_parameters(route, schemas)),
        "responses": {
            str(status): {"description": HTTPStatus(status).phrase, "headers": _HEADER_LINKS}
            | ({} if status in _BODILESS else {"content": content})
            for status, content in responses.items()
        },
    }
    if media_type == WEBSOCKET:
        sent, received = schemas.of(FromClient, "validation"), schemas.of(FromServer)
        operation["x-messages"] = {"client": sent, "server": received}
    if body := _body_type(route):
        content = {JSON: {"schema": schemas.of(body, "validation")}}
        is_required = not route.endpoint.may_omit_body
        operation["requestBody"] = {"required": is_required, "content": content}
    return operation


def _refusals(route: Route) -> list[int]:
    statuses = set(route.endpoint.refuses)
    statuses |= {400, 413, 422} if route.method != "GET" else set()
    statuses |= {422, 503} if "query" in route.types else set()
    statuses |= {401, 422} if "caller" in route.types else set()
    statuses |= {404, 503} if route.path_names else set()
    statuses |= {410} if "/tables/{id}" in route.path else set()
    statuses |= {429, 503} if route.endpoint.rate or route.endpoint.token else set()
    statuses |= {403} if route.endpoint.token else set()  # The token may be a banned player's.
    return sorted(statuses)


def _parameters(route: Route, schemas: Schemas) -> Iterator[dict[str, Any]]:
    for name in route.path_names:
        kind = {"type": "integer", "minimum": 0} if route.types[name] is int else {"type": "string"}
        yield {"name": name, "in": "path", "required": True, "schema": kind}
    if query := route.types.get("query"):
        fields = schemas.component(query, "validation")
        for name, schema in fields["properties"].items():
            about = {"description": schema.get("description", ""), "schema": _not_null(schema)}
            is_required = name in fields.get("required", ())
            yield {"name": name, "in": "query", "required": is_required} | about
    if route.method == "POST":
        yield _IDEMPOTENCY_KEY
    if route.endpoint.is_signed:
        yield _SIGNATURE
    if route.endpoint.media_type == sse.MEDIA_TYPE:
        yield _LAST_EVENT_ID


def _not_null(schema: Schema) -> Schema:
    """A query string has no null: such a parameter is simply left out."""
    plain = {
        key: value for key, value in schema.items() if key != "description" and value is not None
    }
    choices = [each for each in plain.pop("anyOf", ()) if each != {"type": "null"}]
    return plain | (choices[0] if len(choices) == 1 else {"anyOf": choices} if choices else {})
