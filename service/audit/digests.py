"""What a disputes receipt says of a docket. See docs/auditor/evidence.md."""

import hashlib
import hmac
from collections.abc import Sequence

from domain.canonical import canonical
from domain.disputes.events import DisputeOpened, FindingAttached
from domain.disputes.receipts import DisputeDigest, LooksDigest, RulingDigest, SignedClosing
from domain.disputes.state import Docket
from domain.model import Model
from service.audit.rulings import Look, Ruling, looks_in, ruling_on
from service.clock import yielding

# These are fixed, so that a field that a later release adds spoils no receipt.
_OF_A_CHECK = ("name", "ok", "code", "seq", "recorded", "expected", "round", "events")
_OF_A_LOOK = {"at", "seq", "round", "seat", "by", "by_issued_token"}


def digests_of(docket: Docket, secret: bytes) -> tuple[tuple[DisputeDigest, ...], LooksDigest]:
    disputes = (_dispute_digest(docket, each, secret) for each in yielding(docket.opened))
    return tuple(disputes), looks_digest(looks_in(docket, {}))


def looks_digest(looks: Sequence[Look]) -> LooksDigest:
    listed = canonical([each.model_dump(include=_OF_A_LOOK) for each in looks])
    return LooksDigest(count=len(looks), digest=hashlib.sha256(listed).hexdigest())


def signed_closing(closing: Model | None) -> SignedClosing | None:
    return SignedClosing.model_validate(dict(closing), extra="ignore") if closing else None


def salt_for(secret: bytes, dispute: int, word: str = "dispute") -> bytes:
    """Without a salt, a rival could test guesses at a complaint, which may name cards."""
    return _mac(secret, [word, dispute])


def complaint_digest(
    salt: bytes, reason: str | None, receipts: Sequence[Model], notices: Sequence[Model]
) -> str:
    evidence = {"receipts": receipts, "notices": notices}
    dumped = {name: [each.model_dump() for each in items] for name, items in evidence.items()}
    return _mac(salt, {"reason": reason, **dumped}).hex()


def ruling_digest(salt: bytes, ruling: Ruling) -> RulingDigest:
    note = _mac(salt, ruling.note).hex()
    return RulingDigest.model_validate(dict(ruling, note=note), extra="ignore")


def _dispute_digest(docket: Docket, opened: DisputeOpened, secret: bytes) -> DisputeDigest:
    salt, finding = salt_for(secret, opened.dispute), docket.findings.get(opened.dispute)
    ruling = ruling_on(docket, opened.dispute, {}, may_read=True)
    return DisputeDigest(
        id=opened.dispute,
        at=opened.at,
        seat=opened.seat,
        round=opened.round,
        pause=opened.pause,
        complaint=complaint_digest(salt, opened.reason, opened.receipts, opened.notices),
        finding=_finding_digest(finding, secret) if finding else None,
        wording=_wording_digest(finding, secret) if finding else None,
        ruling=ruling_digest(salt, ruling) if ruling else None,
    )


def _finding_digest(finding: FindingAttached, secret: bytes) -> str:
    """It has a salt of its own, which nobody is given, since a failed check may name any card."""
    checks = [{name: getattr(each, name) for name in _OF_A_CHECK} for each in finding.results]
    found = {"at": finding.at, "audited_to": finding.audited_to, "checks": checks}
    return _mac(salt_for(secret, finding.dispute, "finding"), found).hex()


def _wording_digest(finding: FindingAttached, secret: bytes) -> str:
    wording = [each.details for each in finding.results]
    return _mac(salt_for(secret, finding.dispute, "finding"), wording).hex()


def _mac(key: bytes, value: object) -> bytes:
    return hmac.digest(key, canonical(value), "sha256")
