"""Who may keep a player a seat, and at how many tables."""

from collections.abc import Iterable
from dataclasses import dataclass

from domain.language import Phrase
from domain.malformed import Malformed
from domain.table.view import Summary
from service.clock import SteadyClock
from service.digests import digest
from service.errors import Forbidden, Limited, RefusedError
from service.ops.limits import client_of
from service.players.callers import Caller
from service.players.operator_token import OperatorToken
from service.players.profiles import Profiles
from service.settings import Settings
from service.store.profile import Profile
from service.store.redis.indexes import Indexes
from service.store.redis.invitations import InvitationStore

# Each inviter has its own allowance with each player, so that none can use up another's. With no
# player's token it is the client's, and is large enough for a league to open a season at once.
MOST_FROM_A_PLAYER = 30
MOST_FROM_A_CLIENT = 100
# The list of tables is taken to have heard of an invitation within this time.
LISTED_WITHIN_MS = 30_000

_A_PLAYER = Phrase("a player's id", "el identificador de un jugador")


@dataclass
class Invitations:
    settings: Settings
    clock: SteadyClock
    indexes: Indexes
    invitation_store: InvitationStore
    profiles: Profiles
    operator: OperatorToken

    def invitee(self, player: str) -> Profile:
        if (profile := self.profiles.find(player)) is None:
            raise RefusedError(
                Malformed.BAD_VALUE(field="reserved", value=player, wanted=_A_PLAYER)
            )
        return profile

    def allow(
        self, caller: Caller, inviter: str | None, table_id: str, players: Iterable[str]
    ) -> None:
        """Refuse, or count the invitations. `inviter` is the player who makes them, if any."""
        found = self.profiles.of(others := [each for each in players if each != inviter])
        invitees = [found[each] for each in others if each in found]
        if any(inviter in each.blocks for each in invitees):
            raise RefusedError(Forbidden.BLOCKED())
        if not self.settings.rate_limit or not invitees or self.operator.is_calling(caller):
            return
        limit = MOST_FROM_A_PLAYER if inviter else MOST_FROM_A_CLIENT
        pairs = {digest(inviter or client_of(caller.address), p.id): p.id for p in invitees}
        if not all(self._add(pair, player, table_id, limit) for pair, player in pairs.items()):
            for pair in pairs:
                self.invitation_store.remove(pair, [table_id])
            raise RefusedError(Limited.TOO_MANY_INVITATIONS(seconds=60))

    def _add(self, pair: str, player: str, table_id: str, limit: int) -> bool:
        """It is added before it is counted, so that racing requests cannot pass the limit."""
        now, lasts_ms = self.clock.now(), round(self.settings.waiting_seconds * 1000)
        added = self.invitation_store.add(pair, table_id, now, lasts_ms)
        if len(added) <= limit:
            return True
        others = [each for each in added if each != table_id]
        answered = [
            id
            for id, listed in zip(others, self.indexes.summaries(others), strict=True)
            if not (_awaits(listed, player) if listed else now - added[id] < LISTED_WITHIN_MS)
        ]
        self.invitation_store.remove(pair, answered)
        return len(added) - len(answered) <= limit


def _awaits(listed: bytes, player: str) -> bool:
    table = Summary.model_validate_json(listed)
    return not table.has_ended and any(s.kept and s.reserved == player for s in table.seats)
