"""An example request for each operation, derived from the OpenAPI document alone."""

import json
import re
import shlex
from typing import Any
from urllib.parse import urlencode

from api.endpoint import JSON
from api.openapi.schemas import COMPONENTS, Schema

_PLAINEST = {"string": "text", "boolean": True, "integer": 1, "number": 1}
# Fields whose values only the server can give.
_ISSUED = {"club", "code", "invitation", "player", "players", "substitute", "winner"}


def curl(document: dict[str, Any], path: str, method: str) -> str:
    """A shell command. The address, the token and all that the server issued are variables."""
    operation = document["paths"][path][method]
    url = "$URL" + re.sub(r"{(\w+)}", lambda name: _variable(name[1]), path)
    required = (
        each for each in operation["parameters"] if each["in"] == "query" and each["required"]
    )
    if query := urlencode({each["name"]: example(document, each["schema"]) for each in required}):
        url += f"?{query}"
    lines = [f'curl "{url}"' if method == "get" else f'curl -X {method.upper()} "{url}"']
    security = operation["security"]
    # A read shows more with an optional token; a write takes one only in special cases.
    if security and (method == "get" or {} not in security):
        lines.append(f'-H "Authorization: Bearer ${next(iter(security[0])).upper()}"')
    if "requestBody" in operation:
        body = operation["requestBody"]["content"][JSON]["schema"]
        lines.append(f'-H "Content-Type: {JSON}"')
        if source := _served_at(document, body):
            lines[0] = f"{curl(document, source, 'get')} |\n  {lines[0]}"
            lines.append("--data-binary @-")
        else:
            lines.append(f"-d {_quoted(example(document, body))}")
    return " \\\n  ".join(lines)


def _variable(name: str) -> str:
    """`$PLAYER` is a player's token, which must never be put where an id goes."""
    return "$PLAYER_ID" if name in ("player", "players") else f"${name.upper()}"


def _quoted(body: dict[str, Any]) -> str:
    issued = {
        name: [_variable(name)] if isinstance(body[name], list) else _variable(name)
        for name in _ISSUED & body.keys()
    }
    text = shlex.quote(json.dumps(body | issued, ensure_ascii=False))
    # The shell's single quotes are closed round each variable.
    return re.sub(r'"\$[A-Z_]+"', lambda found: f"\"'{found[0]}'\"", text)


def example(document: dict[str, Any], schema: Schema) -> Any:
    """The schema's own example, or else one of its required fields and those with examples."""
    if "const" in schema:
        return schema["const"]
    if values := schema.get("examples") or schema.get("enum"):
        return values[0]
    if "$ref" in schema:
        name = schema["$ref"].removeprefix(COMPONENTS)
        return example(document, document["components"]["schemas"][name])
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return example(document, choices[0])
    if schema.get("type") == "object":
        return {
            name: example(document, field)
            for name, field in schema.get("properties", {}).items()
            if name in schema.get("required", ()) or "examples" in field
        }
    if "items" in schema:
        return [example(document, schema["items"])] * schema.get("minItems", 1)
    return (
        max(schema["minimum"], 1) if "minimum" in schema else _PLAINEST.get(schema.get("type", ""))
    )


def _served_at(document: dict[str, Any], body: Schema) -> str | None:
    """The path that serves such a body, where one does: a signed one cannot be made up."""
    name = body.get("anyOf", [body])[0].get("$ref", "")
    served = {JSON: {"schema": {"$ref": name.replace("-Input", "-Output")}}}
    for path, methods in document["paths"].items():
        if methods.get("get", {}).get("responses", {}).get("200", {}).get("content") == served:
            return str(path)
    return None
