"""Judging rounds that were played anywhere."""

from api.routing import Routes
from service.players.policy import Caller
from service.referee import judging
from service.referee.script_files import Script, Verdict
from service.wiring import Service

route = Routes("Referee")


@route(
    "POST",
    "/v1/referee",
    accepts=Script | list[Script],
    most_bytes=lambda settings: settings.max_script_bytes,
    rate="audits",
)
def referee(service: Service, caller: Caller, document: bytes) -> Verdict | list[Verdict]:
    """Judge a round that someone wrote down.

    One script gets one verdict, or a 422 if it cannot be read. A list of scripts, or JSON Lines,
    gets a list with a verdict for each. An illegal move is a verdict, not an error.
    """
    return judging.judge(service, caller, document)
