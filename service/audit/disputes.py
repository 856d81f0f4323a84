"""Disputes: opening one, and reading them with their findings and rulings."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import AfterValidator, Field, StringConstraints

from domain.disputes.commands import OpenDispute
from domain.disputes.decide import has_pause
from domain.disputes.events import DisputeOpened, FindingAttached
from domain.disputes.receipts import AnyReceipt, DisputesReceipt
from domain.disputes.state import Docket
from domain.model import Flag, Model, Whole, added
from domain.table.receipts import Notice
from domain.times import SignedStamp
from service.audit.checks import none_failed
from service.audit.digests import digests_of, salt_for, signed_closing
from service.audit.results import Check, to_check
from service.audit.rulings import Closing, Complaint, Look, closing_in, looks_in, ruling_on
from service.audit.told_round import RELEASE, tell_round
from service.clock import yielding
from service.commands.disputes import Arbitration
from service.errors import Invalid, RefusedError
from service.names import require_visible
from service.ops.limits import Limits
from service.ops.long_work import LongWork
from service.players.access import Access
from service.players.arbiter_policy import ArbiterPolicy
from service.players.callers import Caller, seat_key
from service.players.policy import Policy
from service.queries.narration import Point, ToldMove
from service.queries.views import Views
from service.signing import is_genuine
from service.store.notes import Notes
from service.store.redis.keyring import Keyring
from service.store.tables import Tables

Statement = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=2000),
    AfterValidator(require_visible),
]


class NewDispute(Model):
    round: Annotated[Whole, Field(ge=1)]
    reason: Statement = Field(examples=["The envido went to the wrong side."])
    receipts: tuple[AnyReceipt, ...] = ()
    notices: tuple[Notice, ...] = ()
    pause: Flag = Field(
        default=False,
        description="Stop the clock until the ruling, for a bounded time. Once a seat. Where nobody"
        " could rule, the dispute is opened without it.",
    )


class FoundMove(ToldMove):
    at: SignedStamp


class Finding(Model):
    at: SignedStamp
    valid: bool = Field(description="No check failed.")
    audited_to: int = Field(description="The checks cover every event up to this one.")
    moves: list[FoundMove]
    points: list[Point]
    transcript: list[str] = Field(description="All that a spectator saw of the round, in words.")
    checks: list[Check]
    wording: list[dict[str, str]] | None = added(
        None, "Once the table ends, each check's `detail` by language, with ⟦SEAT⟧ for a name."
    )
    release: str = Field(description="The release that put the round into words.")


class Dispute(Complaint):
    finding: Finding | None = Field(description="Null until a worker has audited the table.")


class Disputes(Model):
    disputes: list[Dispute]
    looks: list[Look] = Field(
        description="Each time that the operator or an arbiter saw hidden cards."
    )
    closing: Closing | None = added(None, "Present if an arbiter has closed the table.")


class DisputeList(Disputes):
    may_pause: bool = Field(description="A dispute of yours could now stop the clock.")


@dataclass
class DisputeDesk:
    tables: Tables
    notes: Notes
    keyring: Keyring
    policy: Policy
    arbiter_policy: ArbiterPolicy
    views: Views
    limits: Limits
    long_work: LongWork
    arbitration: Arbitration

    def open(self, caller: Caller, table_id: str, request: NewDispute) -> Dispute:
        access, key = self.policy.access(table_id, caller), seat_key(caller)
        table = access.stored.table
        command = OpenDispute(seat=access.require_seat(), **dict(request))
        if command.pause and not self.arbiter_policy.has_arbiter(access):
            command = command.model_copy(update={"pause": False})
        self.limits.charge_for_events(caller.address, table.seq)  # Its finding audits them all.
        self._reject_forged_evidence(table_id, request)
        notes = self.arbitration.execute(table, command, key)
        self.arbitration.carry_out(access.stored, notes)
        opened = next(each for each in reversed(notes.opened) if each.key == key)
        return self.tell(access, Docket(), opened)

    def list(self, caller: Caller, table_id: str) -> DisputeList | bytes:
        notes, access = self.notes.load(table_id), self.policy.access(table_id, caller)
        version = notes.count, access.stored.table.closing, self.views.translator(access)
        viewer = access.is_arbiter, *self.views.arbiters_in(notes).items()
        arguments = self._list, Caller(caller.token, language=caller.language), table_id
        return self.long_work.on_table(
            caller.address, events_to_tell(notes), (version, viewer), *arguments
        )

    def receipt(self, caller: Caller, table_id: str) -> DisputesReceipt:
        # The policy goes first, since it may itself write a look.
        stored, signer = self.policy.access(table_id, caller).stored, self.keyring.signer
        disputes, looks = digests_of(notes := self.notes.load(table_id), stored.secret)
        unsigned = DisputesReceipt(
            table=table_id,
            commitment=stored.table.charter.commitment,
            seq=stored.table.seq,
            hash=stored.hash,
            disputes=disputes,
            looks=looks,
            closing=signed_closing(notes.closing),
            key_id=signer.public.id,
            signature="",
        )
        signature = signer.sign("disputes", unsigned.model_dump(exclude={"signature"}))
        return unsigned.model_copy(update={"signature": signature})

    def tell_all(self, access: Access, docket: Docket) -> Disputes:
        names = self.views.arbiters_in(docket)
        return Disputes(
            disputes=[self.tell(access, docket, each) for each in yielding(docket.opened)],
            looks=looks_in(docket, names),
            closing=closing_in(docket, names),
        )

    def tell(self, access: Access, docket: Docket, opened: DisputeOpened) -> Dispute:
        finding, ruled = docket.findings.get(opened.dispute), docket.rulings.get(opened.dispute)
        may_read = access.reads_complaint_of(opened.seat)
        names = self.views.arbiters_in(docket) if ruled else {}
        return Dispute(
            table=access.stored.table.id,
            id=opened.dispute,
            at=opened.at,
            seat=opened.seat,
            round=opened.round,
            reason=opened.reason if may_read else None,
            receipts=opened.receipts if may_read else None,
            notices=opened.notices if may_read else None,
            salt=salt_for(access.stored.secret, opened.dispute).hex() if may_read else None,
            pause=opened.pause,
            status=ruled.outcome if ruled else "open",
            finding=self._finding(access, opened.round, finding) if finding else None,
            ruling=ruling_on(docket, opened.dispute, names, may_read=may_read),
        )

    def _list(self, caller: Caller, table_id: str) -> DisputeList:
        # Load the notes first: a finding may cover events that an earlier table had not reached.
        notes = self.notes.load(table_id)
        access = self.policy.access(table_id, caller)
        may_pause = has_pause(notes, access.stored.table, access.seat)
        may_pause = may_pause and self.arbiter_policy.has_arbiter(access)
        return DisputeList(**dict(self.tell_all(access, notes)), may_pause=may_pause)

    def _reject_forged_evidence(self, table_id: str, request: NewDispute) -> None:
        """A forged receipt would make an honest table's finding and case file fail."""
        keys = self.keyring.public_keys() if request.receipts or request.notices else []
        for field, evidence in (("receipts", request.receipts), ("notices", request.notices)):
            for number, each in enumerate(evidence, start=1):
                if each.table != table_id or not is_genuine(each, keys):
                    raise RefusedError(Invalid.FALSE_EVIDENCE(field=field, number=number))

    def _finding(self, access: Access, number: int, found: FindingAttached) -> Finding:
        translator, is_live = self.views.translator(access), not access.sees_all_cards
        table, onward = access.stored.table, self.tables.commits(access.stored, found.first_seq - 1)
        told = tell_round(table, onward, number, found.audited_to, None, translator)
        return Finding(
            at=found.at,
            valid=none_failed(found.results),
            audited_to=found.audited_to,
            moves=[FoundMove(**dict(each)) for each in told.moves],
            points=told.points,
            transcript=[event.sentence for event in told.events],
            checks=[to_check(each, translator, is_live=is_live) for each in found.results],
            wording=None if is_live else [each.details for each in found.results],
            release=RELEASE,
        )


def events_to_tell(docket: Docket) -> int:
    return sum(each.last_seq - each.first_seq for each in docket.findings.values())
