"""The disputes check: all that the server gave a disputes receipt for is in the case file."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from domain.disputes.commands import CheckResult
from domain.disputes.receipts import DisputeDigest, DisputesReceipt, LooksDigest
from domain.disputes.state import Docket
from service.audit.digests import digests_of, looks_digest, signed_closing
from service.audit.messages import Failed, Passed, Skipped
from service.audit.receipts import check_signer_and_table, hash_of
from service.audit.records import Document
from service.audit.results import failed, passed, ruling_in_words, unchecked
from service.audit.rulings import looks_in
from service.clock import yielding
from service.signing import PublicKey


def check_disputes(
    record: Document,
    receipts: Sequence[DisputesReceipt],
    keys: Sequence[PublicKey],
    docket: Docket | None,
    secret: bytes,
    *,
    has_wording: bool,
) -> CheckResult:
    for receipt in yielding(receipts):
        if failure := check_signer_and_table("disputes", receipt, record, keys):
            return failure
    failure = _first_change(receipts, docket, secret, has_wording) if docket else None
    failure = failure or _other_history(receipts, record)
    if failure or docket:
        return failure or passed("disputes", Passed.DISPUTES_MATCH)
    return unchecked("disputes", Skipped.NO_CASE_FILE)


def _first_change(
    receipts: Sequence[DisputesReceipt], docket: Docket, secret: bytes, has_wording: bool
) -> CheckResult | None:
    found, looks = {each.id: each for each in digests_of(docket, secret)[0]}, looks_in(docket, {})

    @cache
    def first_looks(count: int) -> LooksDigest:
        return looks_digest(looks[:count])

    for receipt in yielding(receipts):
        for signed in receipt.disputes:
            if failure := _compare(signed, found.get(signed.id), has_wording):
                return failure
        if receipt.looks != first_looks(count := receipt.looks.count):
            return failed("disputes", Failed.LOOKS_ALTERED, None, len(looks), count, count=count)
        if receipt.closing not in (None, signed_closing(docket.closing)):
            return failed("disputes", Failed.CLOSING_ALTERED, None)
    return None


def _compare(
    signed: DisputeDigest, found: DisputeDigest | None, has_wording: bool
) -> CheckResult | None:
    later = dict.fromkeys(("finding", "wording", "ruling"))
    facts: dict[str, Any] = {"id": signed.id, "seat": signed.seat}
    if found is None:
        rule = Failed.DISPUTE_DROPPED
    elif dict(signed) | later != dict(found) | later:
        rule = Failed.COMPLAINT_ALTERED
    elif signed.finding not in (None, found.finding) or (
        has_wording and signed.wording not in (None, found.wording)
    ):
        rule = Failed.FINDING_ALTERED
    elif signed.ruling and signed.ruling != found.ruling:
        rule = Failed.RULING_ALTERED
        facts |= {"ruled": ruling_in_words(signed.ruling.outcome, signed.ruling.remedy)}
    else:
        return None
    recorded = found.model_dump() if found else None
    return failed("disputes", rule, None, recorded, signed.model_dump(), **facts)


def _other_history(receipts: Sequence[DisputesReceipt], record: Document) -> CheckResult | None:
    for receipt in sorted(receipts, key=lambda each: each.seq):
        if (recorded := hash_of(receipt.seq, record)) != receipt.hash:
            rule = Failed.RECEIPT_OF_ANOTHER_HISTORY
            return failed("disputes", rule, receipt.seq, recorded, receipt.hash)
    return None
