"""What a host does with a table before it starts, and a holder with a seat that is kept."""

from collections.abc import Callable
from dataclasses import dataclass

from domain.language import Phrase
from domain.malformed import Malformed
from domain.table.commands import Abandon, DeclineSeat, Leave, Reserve, SeatBot
from domain.table.refusals import Refused
from domain.table.seating import no_such_seat
from domain.table.view import View
from service.commands.invitations import Invitations
from service.commands.requests import Removal, SeatChange
from service.commands.seats import Seats, require_room_in_history
from service.commands.write import Intent, TableWriter
from service.errors import RefusedError, or_raise
from service.ops.limits import Limits
from service.players.access import Access
from service.players.callers import Caller
from service.players.club_tables import ClubTables
from service.players.lobby_policy import LobbyPolicy
from service.players.policy import Policy
from service.queries.views import Views
from service.store.entries import Private
from service.store.folding import StoredTable

_ONE_FIELD = Phrase("either bot or reserved", "o bot o reserved")


@dataclass
class Hosting:
    policy: Policy
    lobby_policy: LobbyPolicy
    club_tables: ClubTables
    views: Views
    limits: Limits
    invitations: Invitations
    writer: TableWriter
    seats: Seats

    def change_seat(self, caller: Caller, table_id: str, seat: int, change: SeatChange) -> View:
        if change.model_fields_set != ({"bot"} if change.bot else {"reserved"}):
            sent = change.model_dump(exclude_unset=True)
            raise RefusedError(Malformed.BAD_VALUE(field="the body", value=sent, wanted=_ONE_FIELD))

        def intend(access: Access) -> Intent:
            self.lobby_policy.require_power(access, "seat_bot" if change.bot else "reserve")
            require_room_in_history(access.stored)
            table = access.stored.table
            if not change.bot:
                if change.reserved is not None:
                    inviter = access.player or access.stored.secrets.opener
                    player = self.invitations.invitee(change.reserved).id
                    self.club_tables.require_invitees(table.charter.club, [player])
                    self.invitations.allow(caller, inviter, table_id, [player])
                return Intent(Reserve(seat, change.reserved))
            others = (each for number, each in enumerate(table.seats) if number != seat)
            if table.status == "waiting" and all(each.is_original_bot for each in others):
                self.limits.count_bot_table(caller.address, table_id)
            return Intent(SeatBot(seat, change.bot))

        return self._as_table(caller, table_id, intend)

    def vacate_seat(self, caller: Caller, table_id: str, seat: int, removal: Removal) -> View:
        """Remove somebody as the host, decline a seat that is kept for you, or leave your own."""
        access = self.policy.access(table_id, caller)
        if access.kept_seat == seat and access.stored.table.charter.tournament:
            return self._leave_kept(access)
        may_remove = access.seat != seat and "remove" in self.lobby_policy.powers(access)
        if not (may_remove or access.kept_seat == seat):
            return self.seats.leave(caller, table_id, seat)

        def intend(access: Access) -> Intent:
            if access.kept_seat == seat:
                return Intent(DeclineSeat(seat))
            self.lobby_policy.require_power(access, "remove")
            return _removing(access, seat, removal)

        return self._as_table(caller, table_id, intend)

    def _leave_kept(self, access: Access) -> View:
        """A match's seat stays its player's, who may think again until check-in ends."""
        if access.stored.table.closing:
            raise RefusedError(Refused.TABLE_ABANDONED())
        return self.views.present_to(access)

    def cancel(self, caller: Caller, table_id: str) -> View:
        def intend(access: Access) -> Intent:
            self.lobby_policy.require_power(access, "cancel")
            return Intent(Abandon("cancelled"))

        return self._as_table(caller, table_id, intend)

    def _as_table(self, caller: Caller, table_id: str, intend: Callable[[Access], Intent]) -> View:
        tried: list[Access] = []

        def with_access(stored: StoredTable) -> Intent:
            tried.append(self.policy.access_to(stored, caller))
            return intend(tried[-1])

        done = self.writer.execute(table_id, "table", with_access)
        return self.views.present(done, tried[-1].seat)


def _removing(access: Access, seat: int, removal: Removal) -> Intent:
    stored, table = access.stored, access.stored.table
    if table.status == "playing":
        raise RefusedError(Refused.ALREADY_STARTED())
    or_raise(no_such_seat(table, seat))
    # A guest is known only by its token, and by any that its seat was kept for.
    person = table.seats[seat].player or stored.secrets.tokens[seat]
    known_by = list(filter(None, (person, stored.arrival(seat).came_with)))
    # The operator only frees the seat, having bans with which to keep anybody out.
    private: Private = {"removed": [] if access.is_operator else known_by}
    if removal.new_invitation:
        private["new_invitation"] = True
    leave = Intent(Leave(seat), private)
    # A rematch reserves its seats by itself, and must not ask back whom its host has removed.
    if table.charter.rematch_of and table.seats[seat].reserved and private["removed"]:
        return Intent(DeclineSeat(seat), preceded_by=leave)
    return leave
