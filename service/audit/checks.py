"""Running all the checks."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from domain.disputes.commands import CheckName, CheckResult
from domain.disputes.receipts import DisputesReceipt
from domain.table.receipts import Notice, Receipt
from domain.table.state import Table
from service.audit import integrity
from service.audit.case_check import check_case
from service.audit.disputes_check import check_disputes
from service.audit.inputs import Evidence
from service.audit.messages import Skipped
from service.audit.notices import check_notices
from service.audit.receipts import check_receipts, commands_of
from service.audit.rerun import check_deal_and_rules, opened_table
from service.audit.results import unchecked
from service.audit.seat_keys import SeatCommand, seat_commands, seat_keys
from service.audit.signatures import Verifier, check_signatures
from service.audit.wording import RecordTeller
from service.signing import PublicKey


class Examined(NamedTuple):
    results: list[CheckResult]
    commands: list[SeatCommand]
    # The table after its last event, if the rules could be followed that far.
    table: Table | None
    teller: RecordTeller
    keys: list[PublicKey]


def examine(evidence: Evidence, live_secret: bytes | None = None) -> Examined:
    """`live_secret` lets the server audit a table that has not yet revealed it.

    `signatures`, `notices`, `disputes` and `case` are left out where there is nothing to check.
    """
    record, everything = evidence.record, [*evidence.receipts, *evidence.filed]
    secret = live_secret or integrity.revealed_secret(record)
    teller = RecordTeller(record, opened_table(record), evidence.names)
    keys = [*integrity.keys_of(record), *evidence.keys, *evidence.other_keys]
    notices = [each for each in everything if isinstance(each, Notice)]
    of_disputes = [each for each in everything if isinstance(each, DisputesReceipt)]
    own = [each for each in evidence.receipts if type(each) is Receipt]
    filed = [each for each in evidence.filed if type(each) is Receipt]
    results = [
        integrity.check_commitment(record, secret),
        of_receipts := check_receipts(record, own, filed, keys, teller),
        unchecked("seal", Skipped.NOT_SEALED_YET)
        if live_secret
        else integrity.check_seal(record, evidence.keys),
    ]
    tables: dict[int, Table] = {}
    if secret:
        rerun, tables = check_deal_and_rules(record, secret, teller, {n.seq for n in notices})
        results += [integrity.check_chain(record, secret), *rerun]
        if notices:
            results.append(check_notices(record, notices, keys, tables, secret, teller))
        if of_disputes:
            docket, has_wording = evidence.docket, (evidence.case or {}).get("version") != 1
            results.append(
                check_disputes(record, of_disputes, keys, docket, secret, has_wording=has_wording)
            )
    else:
        needing: list[CheckName] = ["chain", "deal", "rules"]
        needing += ["notices"] if notices else []
        needing += ["disputes"] if of_disputes else []
        results += [unchecked(name, Skipped.NO_SECRET) for name in needing]
    receipted = commands_of(own, record) if of_receipts.ok else ()
    is_signed = Verifier(record, evidence.signatures or {}).is_signed
    commands = list(seat_commands(record, is_signed, receipted, evidence.names))
    if seat_keys(record):
        is_bare, skipped = evidence.signatures is None, Skipped.NO_SIGNATURES
        results.append(
            unchecked("signatures", skipped)
            if is_bare
            else check_signatures(record, commands, teller)
        )
    table = tables.get(len(record["events"]))
    if evidence.case:
        results.append(check_case(evidence.case, evidence, table))
    results = sorted(map(teller.located, results), key=lambda r: get_args(CheckName).index(r.name))
    return Examined(results, commands, table, teller, keys)


def none_failed(results: Sequence[CheckResult]) -> bool:
    return all(result.ok is not False for result in results)
