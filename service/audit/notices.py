"""The notices check: each refusal that the server signed for, against the table as it then stood.

A finding shows its words while the game is on, so a check that passes names no card and no rule.
"""

from collections.abc import Mapping, Sequence

from domain.disputes.commands import CheckResult
from domain.language import Refusal
from domain.table.commands import from_sent
from domain.table.decide import decide
from domain.table.receipts import Notice
from domain.table.state import Table
from domain.times import moment
from service.audit.messages import Failed, Passed, Skipped
from service.audit.receipts import check_signer_and_table, hash_of
from service.audit.records import Document
from service.audit.results import failed, passed, unchecked
from service.audit.signatures import Lasting
from service.audit.wording import RecordTeller, in_words
from service.clock import yielding
from service.errors import DECODING_ERRORS, Conflict
from service.signing import PublicKey

# How many events before a refusal the clock's move is looked for.
LOOK_BACK = 200


def check_notices(
    record: Document,
    notices: Sequence[Notice],
    keys: Sequence[PublicKey],
    tables: Mapping[int, Table],
    secret: bytes,
    teller: RecordTeller,
) -> CheckResult:
    """`tables` has the table at each notice's `seq`, as far as the rules could be followed."""
    lasting = Lasting(record)
    distinct = {each.signature: each for each in sorted(notices, key=lambda each: each.seq)}
    for notice in yielding(notices):
        failure = check_signer_and_table("notices", notice, record, keys)
        if failure := failure or _judge(notice, record, tables.get(notice.seq), secret):
            return failure
    if unreached := [each.seq for each in notices if each.seq not in tables]:
        return unchecked("notices", Skipped.NOT_REACHED, seq=min(unreached))
    if voided := [each for each in distinct.values() if _was_in_time(each, lasting)]:
        seq, seats = voided[0].seq, sorted({each.seat for each in voided})
        return unchecked(
            "notices", Skipped.REFUSED_IN_TIME, seq=seq, count=len(voided), seats=seats
        )
    by_clock = [_clocks_move(record, each) for each in distinct.values()]
    if late := sorted(set(filter(None, by_clock))):
        rule, which = Passed.REFUSED_AS_LATE, teller.listed(late)
        return passed("notices", rule, events=late, count=len(distinct), which=which)
    return passed("notices", Passed.REFUSALS_FOUNDED, count=len(distinct))


def _judge(
    notice: Notice, record: Document, table: Table | None, secret: bytes
) -> CheckResult | None:
    if (recorded := hash_of(seq := notice.seq, record)) != notice.hash:
        return failed("notices", Failed.NOTICE_OF_ANOTHER_HISTORY, seq, recorded, notice.hash)
    if table is None:
        return None
    facts = {"seat": notice.seat, "sent": in_words(notice.sent), "code": notice.code}
    try:
        if (at := moment(notice.at)) < table.last_at:
            event = record["events"][seq - 1]
            return failed("notices", Failed.NOTICE_PREDATES, seq, event, notice.at, **facts)
        rightful = _rightful_code(notice, table, at, secret)
    except DECODING_ERRORS:
        rightful = None
    if rightful != notice.code:
        return failed("notices", Failed.NOTICE_UNFOUNDED, seq, notice.code, rightful, **facts)
    return None


def _rightful_code(notice: Notice, table: Table, at: int, secret: bytes) -> str | None:
    command = from_sent(table.game, notice.seat, notice.sent, notice.turn)
    if isinstance(command, Refusal):
        return command.code
    if isinstance(outcome := decide(table, command, "seat", at, secret), Refusal):
        return outcome.code
    return None if notice.signed_seq in (None, table.seq) else Conflict.TABLE_MOVED.code


def _was_in_time(notice: Notice, lasting: Lasting) -> bool:
    """Releases before 2.0.0 refused a signature as soon as any other event had come."""
    is_moved = notice.code == Conflict.TABLE_MOVED.code
    return is_moved and lasting.lasts(notice.seat, notice.signed_seq, notice.seq)


def _clocks_move(record: Document, notice: Notice) -> int | None:
    """Find the seat's last command before the refusal, if the clock made it."""
    for seq in range(notice.seq, max(0, notice.seq - LOOK_BACK), -1):
        match record["events"][seq - 1]:
            case {"actor": "seat" | "clock" as actor, "data": {"seat": notice.seat}}:
                return seq if actor == "clock" else None
    return None
