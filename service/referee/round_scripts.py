"""A table's rounds, served as scripts for the referee."""

from domain.referee.round_script import RoundScript, round_script
from service.clock import yielding
from service.errors import Conflict, Forbidden, RefusedError
from service.ops import long_work
from service.players.callers import Caller
from service.players.policy import access_to
from service.queries.history import Wording, translator_for
from service.wiring import Service

__all__ = ["RoundScript", "script_of"]


def script_of(
    service: Service, caller: Caller, table_id: str, number: int, wording: Wording
) -> RoundScript | bytes:
    stored = service.tables.load(table_id)
    if not access_to(service, stored, caller).sees_all_cards:
        raise RefusedError(Forbidden.STILL_HIDDEN())
    dealt = stored.table.match.round_number
    if not 1 <= number <= dealt:
        raise RefusedError(Conflict.NO_SUCH_ROUND(round=number, last=dealt))
    names = translator_for(service, stored, caller, wording).names
    return long_work.on_table(
        service, caller.address, stored.table.seq, stored.hash, _script, table_id, number, names
    )


def _script(service: Service, table_id: str, number: int, names: tuple[str, ...]) -> RoundScript:
    stored = service.tables.load(table_id)
    commits = yielding(service.tables.commits(stored))
    events = (event for hashed in commits for event in hashed.commit.events)
    return round_script(stored.table, events, number, names)
