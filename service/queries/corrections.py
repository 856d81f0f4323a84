"""How rulings change the outcome of a table that had already ended. Its record stays as it is."""

from collections.abc import Sequence
from typing import TypeVar

from domain.table.state import Table
from domain.table.view import Summary
from service.store.notes import DisputeRuled, Note, of_kind

SummaryT = TypeVar("SummaryT", bound=Summary)


def corrections(table: Table, notes: Sequence[Note]) -> list[dict[str, object]]:
    """The `ending` and `winners` after each ruling that changed them, in order."""
    outcomes: list[dict[str, object]] = [{"ending": table.ending, "winners": table.match.winners}]
    for ruling in of_kind(DisputeRuled, notes) if table.closing else ():
        if ruling.remedy is None or (table.remedy and table.remedy.dispute == ruling.dispute):
            continue
        winners = () if ruling.remedy.side is None else (ruling.remedy.side,)
        outcome = {"ending": "awarded" if winners else "annulled", "winners": winners}
        if outcome != outcomes[-1]:
            outcomes.append(dict(outcome))
    return outcomes[1:]


def corrected(shown: SummaryT, table: Table, notes: Sequence[Note]) -> SummaryT:
    changes = corrections(table, notes)
    return shown.model_copy(update=changes[-1]) if changes else shown
