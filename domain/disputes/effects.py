"""What disputes do to their table: commands while it is live, and corrections once it has ended."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from domain.disputes.state import Docket
from domain.table.commands import Abandon, ApplyRemedy, Arbitration, PauseClock, ResumeClock
from domain.table.outcome import Outcome, outcome
from domain.table.state import Table
from domain.table.view import DecidingRuling, Summary, View

SummaryT = TypeVar("SummaryT", bound=Summary)


def pending_commands(
    table: Table, docket: Docket, now: int, pause_ms: int
) -> Sequence[Arbitration | Abandon]:
    """The remedy or closing, or else the pauses and resumptions, that are yet to be carried out."""
    if table.closing:
        return []
    for ruling in docket.rulings.values():
        if ruling.remedy:
            return [ApplyRemedy(ruling.dispute, ruling.remedy.side)]
    if docket.closing:
        return [Abandon("by_operator")]
    ends, now = {each.dispute: each.until for each in table.pauses}, max(now, table.last_at)
    pausing = (each for each in docket.awaiting_ruling if each.pause and table.charter.turn_ms)
    return [
        *(ResumeClock(dispute) for dispute in docket.rulings if ends.get(dispute, 0) > now),
        *(PauseClock(d.seat, d.dispute, now + pause_ms) for d in pausing if d.dispute not in ends),
    ]


def corrections(table: Table, docket: Docket) -> list[dict[str, object]]:
    """The ending and outcome after each ruling that changed them. The record never changes."""
    outcomes: list[dict[str, object]] = [{"ending": table.ending, **outcome(table)._asdict()}]
    for ruling in docket.rulings.values() if table.closing else ():
        if ruling.remedy is None or (table.remedy and table.remedy.dispute == ruling.dispute):
            continue
        winners = () if ruling.remedy.side is None else (ruling.remedy.side,)
        ruled = {"ending": "awarded" if winners else "annulled", **Outcome(winners)._asdict()}
        if ruled != outcomes[-1]:
            outcomes.append(ruled)
    return outcomes[1:]


def corrected(shown: SummaryT, table: Table, docket: Docket) -> SummaryT:
    changes = corrections(table, docket)
    return shown.model_copy(update=changes[-1]) if changes else shown


def as_ruled(last: View, table: Table, docket: Docket, names: Mapping[str, str]) -> View:
    """An ended table's last view, with the result that stands and the ruling that gave it."""
    remedies = [each for each in docket.rulings.values() if each.remedy]
    if not (table.closing and remedies):
        return last
    stands = remedies[-1]
    ruling = DecidingRuling(
        dispute=stands.dispute, at=stands.at, note=stands.note, **stands.attribution(names)
    )
    return corrected(last, table, docket).model_copy(update={"ruling": ruling})
