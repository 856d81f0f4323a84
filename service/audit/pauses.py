"""The `pauses` check of a finding: who stopped the clock, and what time that seat gained by it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from domain.disputes.commands import CheckResult
from domain.language import LANGUAGES
from domain.table.agenda import deadline, people_to_act
from domain.table.chain import HashedCommit
from domain.table.events import ClockPaused
from domain.table.state import Table, evolve
from service.audit.messages import Passed
from service.audit.results import passed

# The check takes the code of the last of these that applies.
_BY_GRAVITY = Passed.PAUSED_OFF_TURN, Passed.PAUSED_ON_TURN, Passed.STALLED


@dataclass
class _Pause:
    seat: int
    round: int
    # None if it was not this seat's turn.
    left_ms: int | None
    # The pause's own event, and then each move that came after the seat's time had run out.
    events: list[int]
    beyond_ms: int = 0


def check_pauses(commits: Iterable[HashedCommit], now: int) -> list[CheckResult]:
    """Nothing if the clock was never stopped. It never fails, since the rules allow a pause."""
    pauses: list[_Pause] = []
    table = None
    for hashed in commits:
        first = hashed.commit.events[0]
        if table:
            for late in _count_time(pauses, table, hashed.at):
                if hashed.actor == "seat" and getattr(first, "seat", None) == late.seat:
                    late.events.append(hashed.first_seq)
            if isinstance(first, ClockPaused):
                left = _time_left(table, first.seat, hashed.at)
                pauses.append(
                    _Pause(first.seat, table.match.round_number, left, [hashed.first_seq])
                )
        table = evolve(table, hashed.commit)
    if not (table and pauses):
        return []
    _count_time(pauses, table, now)
    return [_in_words(pauses)]


def _time_left(table: Table, seat: int, at: int) -> int | None:
    if (due := deadline(table)) is None or seat not in people_to_act(table):
        return None
    return max(0, min(due - at, table.charter.turn_ms or 0))


def _count_time(pauses: list[_Pause], table: Table, until: int) -> list[_Pause]:
    """Add the time since the last event for which each pause held off its own seat's clock."""
    late = []
    for place, pause in enumerate(pauses):
        without = deadline(replace(table, pauses=table.pauses[:place]))
        if without is not None and pause.seat in people_to_act(table):
            covered_until = table.pauses[place].until + (table.charter.turn_ms or 0)
            if (beyond := min(until, covered_until) - max(table.last_at, without)) > 0:
                pause.beyond_ms += beyond
                late.append(pause)
    return late


def _in_words(pauses: list[_Pause]) -> CheckResult:
    said: list[tuple[Passed, CheckResult]] = []
    for each in pauses:
        rules = [Passed.PAUSED_OFF_TURN if each.left_ms is None else Passed.PAUSED_ON_TURN]
        left, beyond = round((each.left_ms or 0) / 1000), round(each.beyond_ms / 1000)
        for rule in rules + [Passed.STALLED] * bool(beyond):
            facts = {"seat": each.seat, "round": each.round, "left": left, "beyond": beyond}
            said.append((rule, passed("pauses", rule, events=(), **facts)))
    gravest = max((rule for rule, _ in said), key=_BY_GRAVITY.index)
    return CheckResult(
        name="pauses",
        ok=True,
        code=gravest.code,
        details={each: ". ".join(r.details[each] for _, r in said) for each in LANGUAGES},
        events=tuple(sorted(seq for each in pauses for seq in each.events)),
    )
