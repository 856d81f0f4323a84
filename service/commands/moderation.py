"""Blocks, which a player sets, and bans, which the operator does."""

from dataclasses import dataclass

from pydantic import Field

from domain.model import Model
from service import logs
from service.commands.players import Accounts
from service.errors import Conflict, Invalid, RefusedError
from service.players.callers import Caller
from service.players.operator_token import OperatorToken
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.store.profile import Account

# A player's blocks are read with its profile, at each table where it sits.
MOST_BLOCKS = 500


class BlockedPlayer(Model):
    id: str
    name: str


class Blocks(Model):
    blocks: list[BlockedPlayer] = Field(description="Oldest first.")


class Ban(Model):
    banned: bool


@dataclass
class Moderation:
    profiles: Profiles
    policy: Policy
    operator: OperatorToken
    accounts: Accounts

    def list_blocks(self, caller: Caller) -> Blocks:
        names = self.profiles.names(ids := self.policy.require_player(caller).blocks)
        return Blocks(blocks=[BlockedPlayer(id=id, name=names[id]) for id in ids if id in names])

    def block(self, caller: Caller, player_id: str) -> None:
        me = self.policy.require_player(caller)
        if self.profiles.required(player_id).id == me.id:
            raise RefusedError(Invalid.CANNOT_BLOCK_YOURSELF())
        erased = set(me.blocks) - self.profiles.names(me.blocks).keys()

        def with_block(account: Account) -> dict[str, object]:
            blocks = [id for id in dict.fromkeys([*account.blocks, player_id]) if id not in erased]
            if len(blocks) > MOST_BLOCKS:
                raise RefusedError(Conflict.TOO_MANY_BLOCKS(limit=MOST_BLOCKS))
            return {"blocks": tuple(blocks)}

        self.accounts.change_own(caller, with_block)

    def unblock(self, caller: Caller, player_id: str) -> None:
        self.accounts.change_own(
            caller, lambda me: {"blocks": tuple(id for id in me.blocks if id != player_id)}
        )

    def ban_of(self, caller: Caller, player_id: str) -> Ban:
        self.operator.require(caller)
        return Ban(banned=self.profiles.required(player_id).banned)

    def set_ban(self, caller: Caller, player_id: str, *, banned: bool) -> None:
        """The follower sees the change, and then gives the player's live seats to bots."""
        self.accounts.change_as_operator(caller, player_id, lambda _: {"banned": banned})
        logs.info("A player was banned" if banned else "A ban was lifted", player=player_id)
