"""What a token or a ticket stands for at one table."""

from contextlib import suppress
from dataclasses import dataclass, replace

from domain.table.seating import seat_of_player
from service.errors import (
    RefusedError,
)
from service.players.access import Access
from service.players.callers import Caller
from service.players.issued_tokens import IssuedTokens
from service.players.operator_token import OperatorToken
from service.players.profiles import Profiles
from service.players.tokens import (
    Claim,
    claim_in,
    is_same,
    read_ticket,
    seat_token,
    table_token,
)
from service.store.folding import StoredTable
from service.store.profile import Device
from service.store.tables import Tables


@dataclass
class Recogniser:
    tables: Tables
    profiles: Profiles
    issued_tokens: IssuedTokens
    operator: OperatorToken

    def recognise(self, stored: StoredTable, caller: Caller) -> Access | None:
        """Return None if the caller has a token or a ticket that means nothing at this table."""
        spectator = Access(stored, caller)
        if caller.ticket:
            return self._by_ticket(spectator, caller.ticket)
        if caller.token is None:
            return spectator
        for number, seat in enumerate(stored.table.seats):
            if seat.occupancy is not None and stored.secrets.tokens[number] == caller.token_digest:
                return Access(stored, caller, seat=number, is_host=stored.arrival(number).is_host)
            is_kept_for_guest = seat.kept and not seat.reserved
            if is_kept_for_guest and stored.secrets.kept[number] == caller.token_digest:
                return Access(stored, caller, kept_seat=number)
        if self.operator.is_calling(caller):
            return Access(stored, caller, is_operator=True)
        if is_same(caller.token, table_token(stored, "host")):
            return Access(stored, caller, is_host=True)
        if is_same(caller.token, table_token(stored, "invitation")):
            return Access(stored, caller, is_invited=True)
        claim = claim_in(caller.token)
        return self._by_player(spectator, claim) if claim else None

    def _by_player(self, spectator: Access, claim: Claim) -> Access | None:
        stored, caller = spectator.stored, spectator.caller
        device = self._device(stored, claim.player, claim.device)
        if device is None:
            return None
        holds = device.digest == caller.token_digest or _is_seat_token(stored, caller, claim)
        if not holds and not self._is_from_last_game(stored, caller, claim):
            return None
        is_host = holds and claim.player == stored.secrets.opener
        access = replace(spectator, player=claim.player, device=claim.device, is_host=is_host)
        if (own := seat_of_player(stored.table, claim.player)) is None:
            return access if holds else None
        seat = stored.table.seats[own]
        if holds and seat.occupancy is not None:
            self._record_any_look(stored, own, claim.player, claim.device)
            return replace(access, seat=own, is_host=is_host or stored.arrival(own).is_host)
        return replace(access, kept_seat=own if seat.kept else None)

    def _by_ticket(self, spectator: Access, text: str) -> Access | None:
        stored = spectator.stored
        if (ticket := read_ticket(stored, text)) is None:
            return None
        if ticket.player and not self._device(stored, ticket.player, ticket.device):
            return None
        holder = replace(spectator, player=ticket.player or None, device=ticket.device)
        if ticket.occupancy is None and ticket.player and stored.table.charter.club:
            # A member's ticket is worth no more than its membership.
            return replace(holder, is_host=ticket.player == stored.secrets.opener)
        if ticket.occupancy is None:
            return replace(holder, is_invited=True)
        seats = {stored.arrival(number).seq: number for number in range(len(stored.table.seats))}
        if (seat := seats.get(stored.secrets.arrival_at(ticket.occupancy).seq)) is None:
            return None
        if ticket.player:
            self._record_any_look(stored, seat, ticket.player, ticket.device)
        return replace(holder, seat=seat)

    def _record_any_look(self, stored: StoredTable, seat: int, player: str, device: str) -> None:
        """No request is given a seat, and so its cards, before this has been stored."""
        is_by_operator = self.profiles.of([player], stored)[player].is_by_operator(device)
        if is_by_operator and not stored.table.closing:
            self.issued_tokens.record_look(stored.table, seat, device)

    def _device(self, stored: StoredTable, player: str, device_id: str) -> Device | None:
        profile = self.profiles.of([player], stored).get(player)
        devices = profile.devices if profile else ()
        return next((each for each in devices if each.id == device_id), None)

    def _is_from_last_game(self, stored: StoredTable, caller: Caller, claim: Claim) -> bool:
        """A player may come to a rematch with the token of the game before, as a guest does."""
        if claim.kind == "seat" and (last := stored.table.charter.rematch_of):
            with suppress(RefusedError):  # That table has been deleted.
                return _is_seat_token(self.tables.load(last), caller, claim)
        return False


def _is_seat_token(stored: StoredTable, caller: Caller, claim: Claim) -> bool:
    own = seat_of_player(stored.table, claim.player)
    if own is None or stored.table.seats[own].occupancy is None:
        return False
    return is_same(caller.token, seat_token(stored, own, claim.device))
