"""Recovery codes, with which a player who has lost every device gets in again."""

from dataclasses import dataclass

from pydantic import Field

from domain.model import Model
from domain.times import Stamp
from service import logs
from service.commands.players import CODE_SHOWN_ONCE, Accounts, NewPlayer, own_key, with_device
from service.errors import Conflict, Forbidden, RefusedError, Unauthenticated, or_raise
from service.players.callers import Caller, require_unguessable
from service.players.policy import Policy
from service.players.recovery_codes import read_code
from service.players.tokens import is_same
from service.store.profile import Account
from service.store.redis.keyring import Keyring


class Recovery(Model):
    code: str = Field(
        max_length=200,
        repr=False,
        description="Case, spaces and dashes do not matter.",
        examples=["7ZK3QM-0D4XWA-9RTE2B-HV6N1C-Y8PGJ5-SF3M0K"],
    )


class NewRecoveryCode(Model):
    recovery_code: str = Field(description=CODE_SHOWN_ONCE)


class RecoveryCodeStatus(Model):
    created_at: Stamp | None = Field(description="Null if you have no code.")
    by_operator: bool = Field(
        description="It came from a token `by_operator`, and so will the token that it gives."
    )


@dataclass
class Recoveries:
    keyring: Keyring
    policy: Policy
    accounts: Accounts

    def status(self, caller: Caller) -> RecoveryCodeStatus:
        code = self.policy.require_player(caller).recovery
        return RecoveryCodeStatus(
            created_at=code.created_at if code else None,
            by_operator=bool(code and code.by_operator),
        )

    def add_code(self, caller: Caller) -> NewRecoveryCode:
        """No token replaces the player's own code, or a thief could shut the player out for good.

        A code that the operator may hold gives way to one that it cannot.
        """
        me = self.policy.require_player(caller)
        by_operator = me.is_operators_token(caller.token_digest)
        new, code = self.accounts.new_code(me.id, own_key(caller), by_operator=by_operator)

        def with_code(account: Account) -> dict[str, object]:
            if (old := account.recovery) and old.digest == new.digest:
                return {}
            if old and (by_operator or not old.by_operator):
                raise RefusedError(Conflict.HAS_RECOVERY_CODE())
            return {"recovery": new}

        self.accounts.change_own(caller, with_code)
        return NewRecoveryCode(recovery_code=code)

    def end_code(self, caller: Caller, player_id: str) -> None:
        self.accounts.change_as_operator(caller, player_id, lambda _: {"recovery": None})
        logs.info("The operator ended a recovery code", player=player_id)

    def recover(self, caller: Caller, request: Recovery) -> NewPlayer:
        key, wrong = (
            require_unguessable(caller.idempotency_key),
            Unauthenticated.WRONG_RECOVERY_CODE,
        )
        used = or_raise(read_code(request.code) or wrong())
        # A repeat needs both the key and the code, and comes to the same token and new code.
        key = key and f"{used.secret} {key}"
        digits = self.keyring.secret_for(key, "recovered device", used.player)
        device, token = self.accounts.new_device(used.player, digits)
        new, code = self.accounts.new_code(used.player, key)

        def decide(account: Account | None) -> Account:
            if not account or not (old := account.recovery):
                raise RefusedError(wrong())
            is_repeat = old.digest == new.digest
            if not is_repeat and not is_same(used.digest, old.digest):
                raise RefusedError(wrong())
            if account.banned:
                raise RefusedError(Forbidden.BANNED())
            if is_repeat:
                if not account.has_token(device.digest):
                    raise RefusedError(Conflict.TOKEN_REVOKED())
                return account
            recovery = new.model_copy(update={"by_operator": old.by_operator})
            emptied = account.model_copy(update={"devices": (), "recovery": recovery})
            return with_device(emptied, device, by_operator=old.by_operator)

        account = self.accounts.change(used.player, decide)
        return NewPlayer(id=account.id, name=account.name or "", token=token, recovery_code=code)
