"""Letting pages from other origins call the API. Tokens travel in a header, never in a cookie."""

from collections.abc import Collection

from flask import Response, request

_PREFLIGHT = {
    "Access-Control-Allow-Methods": "GET, POST, DELETE",
    "Access-Control-Allow-Headers": "Authorization, Content-Type, Idempotency-Key, Last-Event-ID,"
    " X-Request-Id",
    "Access-Control-Max-Age": "7200",
}


def allow(origins: Collection[str], response: Response) -> Response:
    response.vary.add("Origin")
    origin = request.headers.get("Origin")
    if origin and ("*" in origins or origin in origins):
        response.headers["Access-Control-Allow-Origin"] = "*" if "*" in origins else origin
        response.headers["Access-Control-Expose-Headers"] = "Retry-After, X-Request-Id"
        if request.method == "OPTIONS":
            response.headers.update(_PREFLIGHT)
    return response
