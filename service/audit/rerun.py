"""The deal and rules checks: each recorded command is decided again, and the outcomes compared.

Only events that the rules themselves produce are ever folded, so no record can lead the audit
into a state that a real table could not reach.
"""

from collections.abc import Collection
from contextlib import suppress
from typing import Any, get_args

from domain.canonical import canonical
from domain.disputes.commands import CheckName, CheckResult
from domain.events import Event
from domain.games import GAMES_BY_VERSION
from domain.language import Refusal
from domain.table.catalog import upcast
from domain.table.chain import HashedCommit, written_form
from domain.table.commands import command_for_event
from domain.table.decide import decide, open_table
from domain.table.events import TableCreated
from domain.table.state import Actor, Commit, Table, evolve, initial_table
from domain.times import moment, stamp
from service.audit.inputs import read_recorded
from service.audit.messages import Failed, Passed, Skipped
from service.audit.records import Document
from service.audit.results import failed, passed, unchecked
from service.audit.wording import RecordTeller
from service.clock import yielding
from service.errors import DECODING_ERRORS


def opened_table(record: Document) -> Table | None:
    """Return the table that the first event opens, if it opens one."""
    with suppress(*DECODING_ERRORS):
        first = read_recorded(record["events"][0])
        if isinstance(first, TableCreated) and _is_playable(first):
            return initial_table(first, 0)
    return None


def check_deal_and_rules(
    record: Document, secret: bytes, teller: RecordTeller, wanted: Collection[int]
) -> tuple[list[CheckResult], dict[int, Table]]:
    """Run both checks, and keep the table at the end and each `wanted` event, up to any fault."""
    events, table, seq = record["events"], None, 1
    tables: dict[int, Table] = {}
    for place, recorded in enumerate(yielding(events), start=1):
        if place < seq:
            continue
        commit = _decided_again(table, recorded, seq, record.get("table"), secret)
        if isinstance(commit, CheckResult):
            return _stopped_by(commit), tables
        if failure := _first_difference(commit, seq, events, teller):
            return _stopped_by(failure), tables
        table = evolve(table, commit)
        if table.seq in wanted or table.seq == len(events):
            tables[table.seq] = table
        seq = table.seq + 1
    return [passed("deal", Passed.DEALS_FOLLOW), passed("rules", Passed.RULES_KEPT)], tables


def _stopped_by(failure: CheckResult) -> list[CheckResult]:
    other: CheckName = "rules" if failure.name == "deal" else "deal"
    return [failure, unchecked(other, Skipped.NOT_REACHED, seq=failure.seq)]


def _decided_again(
    table: Table | None, recorded: Any, seq: int, table_id: object, secret: bytes
) -> Commit | CheckResult:
    try:
        first = read_recorded(recorded)
        command, actor, at = command_for_event(first), recorded["actor"], moment(recorded["at"])
        is_well_formed = stamp(at) == recorded["at"] and actor in get_args(Actor)
    except DECODING_ERRORS:
        is_well_formed = False
    if not is_well_formed:
        return failed("rules", Failed.MALFORMED_EVENT, seq, recorded)
    if table is None:
        if isinstance(first, TableCreated) and _is_playable(first) and first.table == table_id:
            return open_table(first, secret, at)
        return failed("rules", Failed.BAD_CHARTER, seq, recorded)
    action = getattr(command, "action", None)
    if command is None or (action and not isinstance(action, table.game.actions)):
        return failed("rules", Failed.NOT_A_COMMAND, seq, recorded)
    if at < table.last_at:
        return failed(
            "rules", Failed.TIME_RUNS_BACKWARDS, seq, recorded["at"], stamp(table.last_at)
        )
    commit = decide(table, command, actor, at, secret)
    if isinstance(commit, Refusal):
        legal = _legal_instead(table, first)
        return failed(
            "rules", Failed.ILLEGAL_ACTION, seq, recorded, legal, code=commit.code, why=commit
        )
    return commit


def _is_playable(charter: TableCreated) -> bool:
    game = GAMES_BY_VERSION.get((charter.game, charter.rules_version))
    if (
        game is None
        or len(charter.bots) != charter.seats
        or len(charter.reserved) not in (0, charter.seats)
        or (charter.rated and any(charter.bots))
        or not 0 <= (charter.turn_ms or 0) < 2**40
    ):
        return False
    try:
        game.options.model_validate(charter.options)
    except DECODING_ERRORS:
        return False
    options = game.resolve(charter.rules, charter.seats, charter.options)
    if isinstance(options, Refusal):
        return False
    # Compare only the options that it names, since one that was added later has a default.
    return canonical(options.model_dump(include={*charter.options})) == canonical(charter.options)


def _legal_instead(table: Table, first: Event) -> Any:
    seat = getattr(first, "seat", -1)
    may_act = table.status == "playing" and seat in range(len(table.seats))
    legal = table.game.legal(table.match, seat) if may_act else []
    return {"to_act": list(table.to_act), "legal": [action.short() for action in legal]}


def _first_difference(
    commit: Commit, first_seq: int, events: list[Any], teller: RecordTeller
) -> CheckResult | None:
    rightful = HashedCommit(first_seq, commit.at, commit.actor, written_form(commit), ())
    for event, expected in zip(commit.events, rightful.envelopes(), strict=True):
        seq = expected["seq"]
        recorded = events[seq - 1] if seq <= len(events) else None
        if _says_the_same(recorded, expected):
            continue
        how = teller.difference(recorded, expected)
        if event.by_chance and _differs_only_in_data(recorded, expected):
            return failed("deal", Failed.CHANCE_DIFFERS, seq, recorded, expected, how=how)
        return failed("rules", Failed.OUTCOME_DIFFERS, seq, recorded, expected, how=how)
    return None


def _differs_only_in_data(recorded: Any, expected: dict[str, Any]) -> bool:
    rightful = {"version": expected["version"], "data": expected["data"]}
    return (
        isinstance(recorded, dict)
        and recorded.get("data") != expected["data"]
        and _says_the_same(recorded | rightful, expected)
    )


def _says_the_same(recorded: Any, expected: dict[str, Any]) -> bool:
    try:
        data = upcast(recorded["type"], recorded["version"], recorded["data"])
        current = recorded | {"version": expected["version"], "data": data}
        del current["hash"]
        # They are compared as bytes, because to Python true is 1.
        is_earlier = type(recorded["version"]) is int and recorded["version"] <= expected["version"]
        return is_earlier and canonical(current) == canonical(expected)
    except DECODING_ERRORS:
        return False
