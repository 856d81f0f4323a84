"""The one policy: what a caller may see and do at a table, and who is the operator."""

import hmac
from dataclasses import dataclass

from domain.table.decide import no_such_seat
from domain.table.view import Viewer
from service.errors import Forbidden, RefusedError, Unauthenticated, or_raise
from service.players.callers import Caller, token_digest
from service.settings import Settings
from service.store.folding import StoredTable


@dataclass(frozen=True)
class Access:
    """One caller's rights at one table, as that table stands."""

    stored: StoredTable
    caller: Caller
    # None for a spectator, which a player is at a rematch until joining it.
    seat: int | None = None
    is_operator: bool = False

    def require_seat(self, named: int | None = None) -> int:
        """Only a seat sends commands, and only for itself."""
        if self.seat is None:
            has_token = self.caller.token is not None
            rule = Unauthenticated.WRONG_TOKEN if has_token else Unauthenticated.TOKEN_REQUIRED
            raise RefusedError(rule())
        if named not in (None, self.seat):
            raise RefusedError(Forbidden.NOT_YOUR_SEAT(seat=named))
        return self.seat

    def viewer(self, asked: Viewer) -> Viewer:
        """One's own seat at any time; any seat, or all, once the table has ended."""
        if asked is None or asked == self.seat:
            return self.seat
        if asked != "all":
            or_raise(no_such_seat(self.stored.table, asked))
        if not self.sees_all_cards:
            raise RefusedError(Forbidden.STILL_HIDDEN())
        return asked

    @property
    def sees_all_cards(self) -> bool:
        """And so the record, and the particulars of a check that failed."""
        return bool(self.stored.table.closing)

    def reads_complaint_of(self, seat: int) -> bool:
        """People name their cards when they complain."""
        return self.sees_all_cards or self.is_operator or self.seat == seat


def access_to(stored: StoredTable, caller: Caller) -> Access:
    """A token that means nothing at this table is refused, not taken for a spectator's."""
    if caller.token is None:
        return Access(stored, caller)
    for number, seat in enumerate(stored.table.seats):
        if seat.occupancy is not None and stored.secrets.tokens[number] == caller.token_digest:
            return Access(stored, caller, number)
    if seat_kept_for(stored, caller) is None:
        raise RefusedError(Unauthenticated.WRONG_TOKEN())
    return Access(stored, caller)


def seat_kept_for(stored: StoredTable, caller: Caller) -> int | None:
    """The seat that a rematch is still keeping for the caller's token."""
    for number, seat in enumerate(stored.table.seats):
        if seat.kept and stored.secrets.kept[number] == caller.token_digest:
            return number
    return None


def is_operator(settings: Settings, caller: Caller) -> bool:
    token = _admin_token(settings)
    return bool(token) and hmac.compare_digest(caller.token_digest, token_digest(token))


def require_operator(settings: Settings, caller: Caller) -> None:
    if not _admin_token(settings):
        raise RefusedError(Forbidden.NO_OPERATOR())
    if not is_operator(settings, caller):
        raise RefusedError(Unauthenticated.NOT_THE_OPERATOR())


def _admin_token(settings: Settings) -> str:
    # No header can carry the newline with which a token read from a file ends.
    return settings.admin_token.get_secret_value().strip() if settings.admin_token else ""
