"""Results, records and standings, in bulk."""

from collections.abc import Iterator

from flask import Blueprint, Response, after_this_request

from api.context import get_service
from api.endpoint import Endpoint
from service.audit import bulk_records
from service.players.callers import Caller
from service.queries import results
from service.queries.standings_sheet import SheetQuery

blueprint = Blueprint("Results", __name__)


@blueprint.get("/v1/results")
@Endpoint(token="any", refuses=(429, 501))
def list_results(caller: Caller, query: results.ResultsQuery) -> results.Results:
    """Every ended table's result, oldest first.

    Send `cursor` as `after` to go on, with `wait` to wait for the next. Anyone gets the listed
    tables, and the operator all. With `club`, its members get all of its own.
    """
    return get_service().results.read(caller, query)


@blueprint.get("/v1/records")
@Endpoint(token="any", refuses=(501,), media_type="application/x-ndjson", rate="audits")
def list_records(caller: Caller, query: bulk_records.RecordsQuery) -> Iterator[bytes]:
    """The records of the ended tables that match, one a line, newest first.

    If the server cannot finish, it writes a line that is not JSON and cuts the connection. A proxy
    can hide a cut, so to be sure that an answer is whole, ask for its `trailer`.
    """
    lines = get_service().bulk_records.lines(caller, query)
    next(lines)
    return lines


@blueprint.get("/v1/tournaments/<id>/standings.csv")
@Endpoint(token="reader", refuses=(403, 501, 503), media_type="text/csv")
def download_standings(caller: Caller, id: str, query: SheetQuery) -> bytes:
    """A tournament's standings for a spreadsheet, with headings in your language.

    A name that would be taken for a formula, a number or a date has an apostrophe before it.
    """
    sheet = get_service().standings_sheets.sheet(caller, id, query)

    @after_this_request
    def name_the_file(response: Response) -> Response:
        response.headers["Content-Disposition"] = f'attachment; filename="{sheet.file_name}"'
        return response

    return sheet.content
