"""Judging rounds that were played anywhere, and writing down those that were played here."""

from flask import Blueprint

from api.context import get_service
from api.endpoint import Endpoint
from domain.referee.round_script import RoundScript
from domain.referee.script import Script
from domain.referee.verdicts import Verdict
from service.players.callers import Caller
from service.queries.history import Wording
from service.referee import judging

blueprint = Blueprint("Referee", __name__)


@blueprint.post("/v1/referee")
@Endpoint(
    accepts=Script | list[Script],
    most_bytes=lambda settings: settings.max_script_bytes,
    rate="audits",
)
def referee(caller: Caller, document: bytes) -> Verdict | list[Verdict] | bytes:
    """Judge a round that someone wrote down.

    One script gets one verdict, or a 422 if it cannot be read. A list of scripts, or JSON Lines,
    gets a list with a verdict for each. An illegal move is a verdict, not an error.
    """
    long_work, most_scripts = get_service().long_work, get_service().settings.max_scripts
    return long_work.on_document(judging.judge, document, caller.language, most_scripts)


@blueprint.get("/v1/tables/<id>/rounds/<int:n>/script")
@Endpoint(token="optional", refuses=(403, 409, 429))
def round_script(caller: Caller, id: str, n: int, query: Wording) -> RoundScript | bytes:
    """One round of an ended table, as a script for the referee.

    It shows every card, so it is refused to everyone until the table has ended.
    """
    return get_service().history.script(caller, id, n, query)
