"""Holding answers to the OpenAPI document."""

import schemathesis


def conformance_check(document):
    """A response hook for an httpx client."""
    description = schemathesis.openapi.from_dict(document)

    def check(response):
        if response.headers["Content-Type"].startswith("text/event-stream"):
            return
        response.read()
        request = response.request
        if response.is_error and response.json()["code"] in ("no_such_route", "method_not_allowed"):
            return
        operation = description.find_operation_by_path(request.method, request.url.path)
        described = document["paths"][operation.path][request.method.lower()]["responses"]
        assert str(response.status_code) in described, response.text
        if response.status_code == 204:
            return
        media_type = response.headers["Content-Type"].partition(";")[0]
        assert media_type in described[str(response.status_code)]["content"]
        if media_type.endswith(("/json", "+json")):
            operation.validate_response(response)

    return check
