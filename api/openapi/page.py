"""The OpenAPI document as a page that needs no other host."""

import json
import re
from typing import Any

from flask import render_template
from markupsafe import Markup, escape

from api.openapi.examples import curl
from api.openapi.schemas import COMPONENTS, Schema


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
    return escape(schema.get("format") or schema.get("type", "any"))
