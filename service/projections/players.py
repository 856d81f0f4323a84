"""Keeping Redis's copies of the players, their seats and their clubs in step with the database."""

from collections.abc import Sequence
from dataclasses import dataclass

from service.commands.club_upkeep import ClubUpkeep
from service.commands.shut_out_seats import ShutOutSeats
from service.players.profiles import Profiles
from service.projections.projection import Projection
from service.store.chat_log import ChatLog
from service.store.pairing import Pairing
from service.store.profile import Account

# An account, after the number of its last change.
Changed = tuple[int, Account]


@dataclass
class PlayerChanges:
    """Its position is in Redis beside the copies, so whatever sets them back sets it back too."""

    database: Pairing
    profiles: Profiles
    shut_out_seats: ShutOutSeats
    chat_log: ChatLog
    club_upkeep: ClubUpkeep
    read_from: int = 0

    def projection(self) -> Projection[Changed, None]:
        return Projection("players", self, self.publish, 0.2)

    def unread(self) -> Sequence[Changed]:
        self.read_from = self.profiles.copies.position()
        return self.database.required().players.changed_after(self.read_from)

    def publish(self, changes: Sequence[Changed]) -> None:
        self.profiles.publish([account for _, account in changes])
        for _, account in changes:
            if account.name is None or account.banned:
                self.shut_out_seats.vacate_all_of(account.id)
                self.club_upkeep.follow_player(account)
            if account.name is None:
                self.chat_log.erase_author(account.id)

    def advance(self, changes: Sequence[Changed], done: None) -> None:
        accounts, move = [account for _, account in changes], (self.read_from, changes[-1][0])
        if self.profiles.copies.write(accounts, move):  # A failover has just undone `publish`.
            self.publish(changes)
