"""The OpenAPI document as a page that needs no other host."""

import json
import re
from typing import Any

from flask import render_template
from markupsafe import Markup, escape

from api.openapi.examples import curl
from api.openapi.schemas import COMPONENTS, Schema

_BOUNDS = {"minimum": "from", "maximum": "up to", "maxLength": "length up to"}


def render(document: dict[str, Any]) -> str:
    return render_template("docs.html", api=document, curl=curl, kind=_kind, prose=_prose)


def _prose(text: str) -> Markup:
    # As a plain string, because `Markup` would escape the tags as they are joined to it.
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(text))))


def _kind(schema: Schema) -> Markup:
    """A schema in a few words, with links to those that it names."""
    if "$ref" in schema:
        name = schema["$ref"].removeprefix(COMPONENTS)
        return Markup('<a href="#{0}">{0}</a>').format(name)
    if choices := schema.get("anyOf") or schema.get("oneOf"):
        return Markup(" | ").join(map(_kind, choices))
    if values := [schema["const"]] if "const" in schema else schema.get("enum"):
        return Markup(" | ").join(map(json.dumps, values))
    if "items" in schema:
        return Markup("[{}]").format(_kind(schema["items"]))
    if isinstance(values := schema.get("additionalProperties"), dict):
        return Markup("map of {}").format(_kind(values))
    # Wider bounds only guard the parser, and would mislead.
    shown = [key for key in _BOUNDS if 0 <= schema.get(key, -1) < 1_000_000]
    bounds = "".join(f", {_BOUNDS[key]} {schema[key]}" for key in shown)
    return escape((schema.get("format") or schema.get("type", "any")) + bounds)
