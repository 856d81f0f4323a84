"""A worker's answer to a dispute: an audit of the table, tied to the disputed round."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from domain.language import Translator
from domain.times import stamp
from service.audit.report import run_checks
from service.audit.stored_tables import stored_record
from service.commands.add_note import add_note
from service.errors import CorruptTableError
from service.ops.health import set_aside
from service.queries.catalogue import public_keys
from service.queries.narration import rounds_in
from service.store import notes
from service.store.notes import FindingAttached, Note
from service.wiring import Service


def attach_findings(service: Service, table_id: str) -> None:
    """Safe to run twice: a dispute gets one finding."""
    try:
        _attach_findings(service, table_id)
    except CorruptTableError as corruption:
        set_aside(service, corruption)


def _attach_findings(service: Service, table_id: str) -> None:
    waiting = notes.unanswered(service.reader.notes(table_id), FindingAttached)
    if not waiting:
        return
    stored = service.tables.load(table_id)
    rounds = list(rounds_in(stored.table.game, service.tables.commits(stored), Translator()))
    found = stored_record(service, table_id)
    keys = public_keys(service).keys
    bare = tuple(run_checks(found.evidence, found.live_secret))
    for dispute in waiting:
        results = bare
        if dispute.evidence:
            evidence = replace(found.evidence, receipts=dispute.evidence, other_keys=keys)
            results = tuple(run_checks(evidence, found.live_secret))
        disputed = rounds[dispute.round - 1]
        finding = FindingAttached(
            at=stamp(service.now()),
            dispute=dispute.dispute,
            first_seq=disputed.first_seq,
            last_seq=disputed.last_seq,
            audited_to=len(found.record["events"]),
            results=results,
        )
        add_note(service, table_id, partial(_unless_attached, finding))


def _unless_attached(finding: FindingAttached, written: Sequence[Note]) -> Note | None:
    waiting = notes.unanswered(written, FindingAttached)
    return finding if any(each.dispute == finding.dispute for each in waiting) else None
