"""Who may rule on a table's disputes."""

from contextlib import suppress
from dataclasses import dataclass

from domain.arbiter import Acted
from service.errors import (
    Forbidden,
    RefusedError,
)
from service.players.access import Access
from service.players.callers import Caller
from service.players.club_tables import ClubTables
from service.players.operator_token import OperatorToken
from service.players.policy import Policy
from service.players.tokens import (
    claim_in,
)
from service.store.folding import StoredTable
from service.store.tables import Tables


@dataclass
class ArbiterPolicy:
    tables: Tables
    club_tables: ClubTables
    operator: OperatorToken
    policy: Policy

    def require_arbiter(self, table_id: str, caller: Caller) -> Access:
        """Admit the operator, or an arbiter of this table. Outside its club, none is told of it."""
        if not self.operator.is_calling(caller) and (player := self.policy.player_of(caller)):
            stored = None
            with suppress(RefusedError):
                stored = self.tables.load(table_id)
            if stored and (own := self.club_tables.standing(stored.table, player.id)).is_member:
                if not own.is_arbiter:
                    rule = Forbidden.PLAYS_HERE if own.has_office else Forbidden.NOT_AN_ARBITER
                    raise RefusedError(rule())
                return Access(stored, caller, player=player.id, is_member=True, is_arbiter=True)
        self.operator.require(caller)
        return Access(self.tables.load(table_id), caller, is_operator=True)

    def arbitrating(self, stored: StoredTable, caller: Caller) -> Access:
        """Say whether a caller whom `require_office` has just admitted may act at this table."""
        if self.operator.is_calling(caller):
            return Access(stored, caller, is_operator=True)
        claim = claim_in(caller.token)
        access = Access(stored, caller, player=claim.player if claim else None)
        return self.policy.with_role(access, may_lag=False)

    def require_office(self, caller: Caller) -> list[str] | None:
        """Return the clubs in which the caller arbitrates, or None for the operator."""
        player = None if self.operator.is_calling(caller) else self.policy.player_of(caller)
        if player and (clubs := self.club_tables.arbitrated_by(player.id)):
            return clubs
        self.operator.require(caller)
        return None

    def acted(self, access: Access) -> Acted:
        """The operator can issue a token for any arbiter, and must not pass for one with it."""
        player = self.policy.player_of(access.caller) if access.is_arbiter else None
        if not (player and (claim := claim_in(access.caller.token))):
            return Acted()
        return Acted(by=player.id, by_issued_token=player.is_by_operator(claim.device))

    def has_arbiter(self, access: Access) -> bool:
        """Whether anybody could rule on this table's disputes. Only then may a seat pause it."""
        return self.operator.is_set or self.club_tables.has_arbiter(access.stored.table)
