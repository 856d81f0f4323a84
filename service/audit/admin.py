"""What the operator can do with the admin token."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field, SerializeAsAny

from domain.disputes.commands import RuleOnDispute
from domain.disputes.remedies import Outcome, Remedy
from domain.model import AsTyped, Model
from domain.table.view import View
from service.audit.disputes import Dispute, DisputeDesk, Statement
from service.commands.disputes import Arbitration
from service.commands.write import ABANDON, TableWriter
from service.errors import CorruptTableError, RefusedError, TableDeletedError
from service.players.callers import Caller, seat_key
from service.players.policy import Access, Policy
from service.players.tokens import table_token
from service.projections.archiving import Archiver
from service.queries.views import Views
from service.store.folding import StoredTable
from service.store.notes import Notes
from service.store.pairing import Pairing
from service.store.redis.indexes import Indexes
from service.store.tables import Tables

TABLES_A_PAGE = 20


class DocketQuery(Model):
    cursor: str = Field(default="", description="The `next` of the page before.")


class Docket(Model):
    disputes: list[Dispute]
    tables: list[SerializeAsAny[View]] = Field(
        description="Their tables as a spectator sees them, a private one with its `invitation`."
    )
    next: str | None = Field(description="The next page's `cursor`; null on the last page.")


class NewRuling(Model):
    outcome: Annotated[Outcome, AsTyped]
    note: Statement = Field(examples=["The finding bears this out."])
    remedy: Remedy | None = Field(default=None, description="Only if it is upheld.")


class SetAside(Model):
    tables: dict[str, str] = Field(description="From a table's id to what is wrong with it.")


@dataclass
class Admin:
    database: Pairing
    tables: Tables
    notes: Notes
    indexes: Indexes
    policy: Policy
    views: Views
    writer: TableWriter
    arbitration: Arbitration
    disputes: DisputeDesk
    archiver: Archiver

    def open_disputes(self, caller: Caller, query: DocketQuery) -> Docket:
        self.policy.require_operator(caller)
        found = self.indexes.disputed(query.cursor, TABLES_A_PAGE + 1)
        if sql := self.database.checked():
            archived = sql.listing.disputed(query.cursor.replace("\0", ""), TABLES_A_PAGE + 1)
            found = sorted({*found, *archived})[: TABLES_A_PAGE + 1]
        disputes, views = [], []
        for table_id in found[:TABLES_A_PAGE]:
            try:
                notes, stored = self.notes.load(table_id), self.tables.load(table_id)
                access = Access(stored, caller, is_operator=True)
                if told := [self.disputes.tell(access, notes, d) for d in notes.awaiting_ruling]:
                    views.append(self._with_invitation(stored))
                    disputes += told
            except CorruptTableError as corruption:
                self.indexes.set_aside(corruption)
            except TableDeletedError:
                continue
            except RefusedError:
                self.indexes.set_aside(CorruptTableError(table_id, "its stream is missing"))
        cursor = found[-2] if len(found) > TABLES_A_PAGE else None
        return Docket(disputes=disputes, tables=views, next=cursor)

    def _with_invitation(self, stored: StoredTable) -> View:
        """A link can carry the invitation, and must never carry the admin token."""
        invitation = table_token(stored, "invitation") if stored.table.charter.private else None
        return self.views.present(stored, None).model_copy(update={"invitation": invitation})

    def rule(self, caller: Caller, table_id: str, number: int, request: NewRuling) -> Dispute:
        self.policy.require_operator(caller)
        command = RuleOnDispute(dispute=number, **dict(request))
        table = self.tables.load(table_id).table
        notes = self.arbitration.execute(table, command, seat_key(caller))
        stored = self.arbitration.carry_out(self.tables.load(table_id), notes)
        access = Access(stored, caller, is_operator=True)
        return self.disputes.tell(access, notes, notes.opened[number - 1])

    def close_table(self, caller: Caller, table_id: str) -> View:
        self.policy.require_operator(caller)
        stored = self.tables.load(table_id)
        if stored.table.closing != "by_operator":
            stored = self.writer.by_table(table_id, ABANDON)
        return self.views.present(stored, None)

    def delete_table(self, caller: Caller, table_id: str) -> None:
        self.policy.require_operator(caller)
        self.database.required()
        with suppress(CorruptTableError):
            if not self.tables.load(table_id).table.closing:
                with suppress(RefusedError):  # It has just ended by itself.
                    self.writer.by_table(table_id, ABANDON)
        self.archiver.delete_ended(table_id)

    def tables_set_aside(self, caller: Caller) -> SetAside:
        self.policy.require_operator(caller)
        return SetAside(tables=self.indexes.tables_set_aside())
