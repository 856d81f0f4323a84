"""What the operator can do with the admin token, and a club's arbiters at its tables."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated

from pydantic import Field, SerializeAsAny, ValidationError

from domain.disputes.commands import CloseTable, RuleOnDispute
from domain.disputes.remedies import Outcome, Remedy
from domain.model import AsTyped, Model
from domain.table.view import Summary, View
from service.audit.disputes import Dispute, DisputeDesk, Statement
from service.commands.disputes import Arbitration
from service.commands.write import ABANDON, TableWriter
from service.errors import CorruptTableError, Forbidden, RefusedError, TableDeletedError
from service.players.access import Access
from service.players.arbiter_policy import ArbiterPolicy
from service.players.callers import Caller, seat_key
from service.players.operator_token import OperatorToken
from service.players.tokens import table_token
from service.projections.archiving import Archiver
from service.queries import facets
from service.queries.views import Views
from service.store.notes import Notes
from service.store.pairing import Pairing
from service.store.redis.indexes import Indexes
from service.store.tables import Tables

TABLES_A_PAGE = 20
SIFTED_AT_ONCE = 200


class DocketQuery(Model):
    cursor: str = Field(default="", description="The `next` of the page before.")
    club: str | None = Field(default=None, description="Only at this club's tables.")


class Docket(Model):
    disputes: list[Dispute]
    tables: list[SerializeAsAny[View]] = Field(
        description="Their tables as a spectator sees them. The operator gets a private one's"
        " `invitation`."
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
    operator: OperatorToken
    arbiter_policy: ArbiterPolicy
    views: Views
    writer: TableWriter
    arbitration: Arbitration
    disputes: DisputeDesk
    archiver: Archiver

    def open_disputes(self, caller: Caller, query: DocketQuery) -> Docket:
        own = self.arbiter_policy.require_office(caller)
        if own is not None and query.club not in (None, *own):
            raise RefusedError(Forbidden.NOT_AN_ARBITER())
        found = self._disputed(query.cursor, own if query.club is None else [query.club])
        disputes, views = [], []
        for table_id in found[:TABLES_A_PAGE]:
            try:
                notes, stored = self.notes.load(table_id), self.tables.load(table_id)
                access = self.arbiter_policy.arbitrating(stored, caller)
                if (access.is_operator or access.is_arbiter) and notes.awaiting_ruling:
                    disputes += [
                        self.disputes.tell(access, notes, d) for d in notes.awaiting_ruling
                    ]
                    views.append(self._with_invitation(access))
            except CorruptTableError as corruption:
                self.indexes.set_aside(corruption)
            except TableDeletedError:
                continue
            except RefusedError:
                self.indexes.set_aside(CorruptTableError(table_id, "its stream is missing"))
        cursor = found[-2] if len(found) > TABLES_A_PAGE else None
        return Docket(disputes=disputes, tables=views, next=cursor)

    def _disputed(self, after: str, clubs: Sequence[str] | None) -> list[str]:
        """List a page of tables and one more, of these clubs or of all."""
        count = TABLES_A_PAGE + 1
        found = list(islice(self._disputed_in_redis(after, clubs), count))
        if sql := self.database.checked():
            under = None if clubs is None else facets.with_unlisted(*map(facets.of_club, clubs))
            found += sql.listing.disputed(after.replace("\0", ""), count, under)
        return sorted(set(found))[:count]

    def _disputed_in_redis(self, after: str, clubs: Sequence[str] | None) -> Iterator[str]:
        """Redis has only the tables that are live or have just ended, so these few are sifted."""
        while ids := self.indexes.disputed(after, SIFTED_AT_ONCE):
            for after, listed in zip(ids, self.indexes.summaries(ids), strict=True):
                with suppress(ValidationError):
                    if clubs is None or Summary.model_validate_json(listed or b"").club in clubs:
                        yield after

    def _with_invitation(self, access: Access) -> View:
        """A link can carry the invitation, and must never carry the admin token."""
        stored = access.stored
        is_needed = access.is_operator and stored.table.charter.private
        invitation = table_token(stored, "invitation") if is_needed else None
        return self.views.present(stored, None).model_copy(update={"invitation": invitation})

    def rule(self, caller: Caller, table_id: str, number: int, request: NewRuling) -> Dispute:
        access = self.arbiter_policy.require_arbiter(table_id, caller)
        command = RuleOnDispute(
            dispute=number, **dict(request), **dict(self.arbiter_policy.acted(access))
        )
        notes = self.arbitration.execute(access.stored.table, command, seat_key(caller))
        stored = self.arbitration.carry_out(self.tables.load(table_id), notes)
        return self.disputes.tell(replace(access, stored=stored), notes, notes.opened[number - 1])

    def close_table(self, caller: Caller, table_id: str) -> View:
        access = self.arbiter_policy.require_arbiter(table_id, caller)
        stored = access.stored
        if access.is_arbiter:
            # Who closed it is stored first, so that a crash cannot leave it to the operator.
            command = CloseTable(**dict(self.arbiter_policy.acted(access)))
            self.arbitration.carry_out(stored, self.arbitration.execute(stored.table, command))
            stored = self.tables.load(table_id)
        if stored.table.closing != "by_operator":
            stored = self.writer.by_table(table_id, ABANDON)
        return self.views.present(stored, None)

    def delete_table(self, caller: Caller, table_id: str) -> None:
        self.operator.require(caller)
        self.database.required()
        with suppress(CorruptTableError):
            if not self.tables.load(table_id).table.closing:
                with suppress(RefusedError):  # It has just ended by itself.
                    self.writer.by_table(table_id, ABANDON)
        self.archiver.delete_ended(table_id)

    def tables_set_aside(self, caller: Caller) -> SetAside:
        self.operator.require(caller)
        return SetAside(tables=self.indexes.tables_set_aside())
