"""One caller's rights at one table."""

from dataclasses import dataclass

from domain.table.refusals import Refused
from domain.table.seating import has_fixed_seats, no_such_seat, seat_of_player
from domain.table.view import Viewer
from service.errors import (
    Forbidden,
    RefusedError,
    Unauthenticated,
    or_raise,
)
from service.players.callers import Caller
from service.store.folding import Arrival, StoredTable


@dataclass(frozen=True)
class Access:
    """One caller's rights at one table, as that table stands. With none, it is a spectator."""

    stored: StoredTable
    caller: Caller
    seat: int | None = None
    # A free seat that is being kept for this caller.
    kept_seat: int | None = None
    player: str | None = None
    device: str = ""
    is_invited: bool = False
    # It has the host's token, opened the table as a player, or sits there as a host.
    is_host: bool = False
    is_operator: bool = False
    # These two are looked up only for a player with no seat at a club's table.
    is_member: bool = False
    is_arbiter: bool = False

    @property
    def may_watch(self) -> bool:
        table = self.stored.table
        has_seat = (self.seat, self.kept_seat, seat_of_player(table, self.player)) != (None,) * 3
        is_let_in = has_seat or self.is_invited or self.is_host or self.is_operator
        return is_let_in or self.is_member or not table.charter.private

    @property
    def is_removed(self) -> bool:
        """A player is welcome for as long as the host keeps it a seat."""
        if self.is_host or seat_of_player(self.stored.table, self.player) is not None:
            return False
        return not {self.player, self.caller.token_digest}.isdisjoint(self.stored.secrets.removed)

    @property
    def may_invite(self) -> bool:
        """A seat that was reserved gives no right to bring others, unless it is a host's."""
        table = self.stored.table
        came_freely = self.seat is not None and not table.seats[self.seat].reserved
        has_right = came_freely or self.is_host or self.is_operator
        return has_right and not has_fixed_seats(table.charter)

    def require_may_sit(self, seat: int | None) -> None:
        """`seat` is the one that is asked for, if any. The table's own rules come after this."""
        if self.is_removed:
            raise RefusedError(Forbidden.REMOVED())
        if has_fixed_seats(self.stored.table.charter):
            own = self.kept_seat if self.seat is None else self.seat
            if own is None or seat not in (None, own):
                raise RefusedError(
                    Refused.TABLE_FULL() if seat is None else Refused.SEAT_KEPT(seat=seat)
                )
            if (matched := self.stored.secrets.matched) and self.player not in (None, matched[own]):
                raise RefusedError(Refused.SEAT_KEPT(seat=own))

    def arrival(self) -> Arrival:
        """Describe this caller's join, if it comes next. A rematch's own people all host it."""
        table, kept = self.stored.table, self.stored.secrets.kept
        is_for_its_own = table.charter.private and not table.charter.club
        is_expected = is_for_its_own or self.kept_seat is not None
        is_host = self.is_host or bool(table.charter.rematch_of and is_expected)
        digest = self.caller.token_digest
        return Arrival(table.seq + 1, is_host, digest if digest in kept else "")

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
        """Allow the caller's own seat at any time, and any seat or all once the table ends."""
        if asked is None or asked == self.seat:
            return self.seat
        if asked != "all":
            or_raise(no_such_seat(self.stored.table, asked))
        if not self.sees_all_cards:
            raise RefusedError(Forbidden.STILL_HIDDEN())
        return asked

    @property
    def sees_all_cards(self) -> bool:
        """Whoever sees all the cards may also read the record and a failed check's details."""
        return bool(self.stored.table.closing)

    @property
    def reads_chat(self) -> bool:
        return self.seat is not None or self.is_operator or self.is_arbiter

    def reads_complaint_of(self, seat: int) -> bool:
        """A complaint is hidden from the other seats, since it may name cards."""
        return self.sees_all_cards or self.is_operator or self.is_arbiter or self.seat == seat
