"""Judging rounds that were played anywhere."""

from flask import Blueprint

from api.context import get_service
from api.endpoint import Endpoint
from service.players.callers import Caller
from service.referee import judging
from service.referee.script_files import Script, Verdict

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
    return judging.judge(get_service(), caller, document)
