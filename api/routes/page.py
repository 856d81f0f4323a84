"""The web page. A table and its replay have paths too, since a previewer sends no fragment."""

from functools import cache
from importlib.resources import files

from flask import Blueprint, Response, render_template, request

from api.context import get_service, read_language
from service.queries.previews import Preview, Screen, general_preview

blueprint = Blueprint("Page", __name__)


@blueprint.get("/")
def get_page() -> Response:
    return _page(general_preview(read_language()))


# With one segment, the page's relative addresses hold here as they do at the root.
@blueprint.get("/<any(table, replay):screen>-<id>")
def get_table_page(screen: Screen, id: str) -> Response:
    return _page(get_service().previews.of(screen, id, read_language()))


def _page(preview: Preview) -> Response:
    head = render_template("preview.html", preview=preview)
    headers = {"Cache-Control": "no-cache", "Vary": "Accept-Language"}
    page = Response(_markup().replace("<title>Tapete</title>", head), headers=headers)
    page.add_etag()
    page.make_conditional(request)
    return page


@cache
def _markup() -> str:
    return (files("api") / "static" / "index.html").read_text("utf-8")
