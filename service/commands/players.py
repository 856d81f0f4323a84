"""Players: making, renaming and erasing one, and its devices' tokens."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import cast

from pydantic import Field

from domain.malformed import Malformed
from domain.model import Model
from domain.times import Stamp, stamp
from service.clock import SteadyClock
from service.commands.requests import Name
from service.digests import keyed_digest
from service.errors import Conflict, Invalid, NotFound, RefusedError, Unauthenticated
from service.players.callers import Caller, require_unguessable, token_digest
from service.players.operator_token import OperatorToken
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.players.recovery_codes import new_code
from service.players.revocations import merged, with_revocations
from service.players.tokens import device_token
from service.queries.facets import of_name
from service.settings import Settings
from service.store.pairing import Pairing
from service.store.profile import Account, Device, Profile, RecoveryCode
from service.store.redis.keyring import Keyring
from service.store.redis.wakeups import Wakeups, player_topic

MOST_DEVICES = 50
# These stay listed for good, so there must be an end to them.
MOST_BY_OPERATOR = 500

_SHOWN_ONCE = "Send it as `Authorization: Bearer`. It is shown only here."
CODE_SHOWN_ONCE = "Keep it for `POST /v1/recoveries`. It is shown only here."

Edit = Callable[[Account], dict[str, object]]


class PlayerName(Model):
    name: Name


class NewPlayer(Model):
    id: str
    name: str
    token: str = Field(description=_SHOWN_ONCE)
    recovery_code: str = Field(description=CODE_SHOWN_ONCE)


class NewToken(Model):
    id: str
    token: str = Field(description=_SHOWN_ONCE)


class Token(Model):
    id: str
    created_at: Stamp
    current: bool = Field(description="This request was made with it.")
    by_operator: bool = Field(
        description="The operator issued it, or one that it was made from. It is listed for good,"
        " and each table at which it holds a seat records a look."
    )
    revoked: bool = Field(description="Only a token `by_operator` is still listed then.")


class Tokens(Model):
    tokens: list[Token]


def require_short_name(settings: Settings, name: str) -> None:
    if len(name) > settings.max_name_length:
        raise RefusedError(Malformed.OVER_LIMIT(what="name", limit=settings.max_name_length))


@dataclass
class Accounts:
    settings: Settings
    clock: SteadyClock
    database: Pairing
    keyring: Keyring
    wakeups: Wakeups
    profiles: Profiles
    policy: Policy
    operator: OperatorToken

    def create(self, caller: Caller, request: PlayerName) -> NewPlayer:
        require_short_name(self.settings, request.name)
        key = require_unguessable(caller.idempotency_key)
        player_id = self.keyring.secret_for(key, "player")[:20]
        digits = self.keyring.secret_for(key, "device", player_id)
        device, token = self.new_device(player_id, digits)
        recovery, code = self.new_code(player_id, key)
        new = Account(id=player_id, name=request.name, devices=(device,), recovery=recovery)

        def decide(before: Account | None) -> Account:
            if before and before.name != request.name:
                raise RefusedError(Invalid.KEY_REUSED())
            if before and all(each.id != device.id for each in before.devices):
                raise RefusedError(Conflict.TOKEN_REVOKED())
            return before or new

        self.change(player_id, decide)
        return NewPlayer(id=player_id, name=request.name, token=token, recovery_code=code)

    def rename(self, caller: Caller, request: PlayerName) -> Profile:
        require_short_name(self.settings, request.name)
        return self.change_own(caller, lambda _: {"name": request.name})

    def erase(self, caller: Caller) -> None:
        self.change_own(caller, lambda _: {"name": None})

    def list_tokens(self, caller: Caller) -> Tokens:
        me = self.policy.require_player(caller)
        devices = {each.id: each for each in (*me.devices, *me.by_operator)}
        tokens = [
            Token(
                id=each.id,
                created_at=each.created_at,
                current=each.digest == caller.token_digest,
                by_operator=me.is_by_operator(each.id),
                revoked=all(each.id != device.id for device in me.devices),
            )
            for each in sorted(devices.values(), key=lambda each: each.created_at)
        ]
        return Tokens(tokens=tokens)

    def add_token(self, caller: Caller) -> NewToken:
        player_id = self.policy.require_player(caller).id
        return self._add_device(caller, player_id, partial(_require_own, caller), is_issued=False)

    def revoke_token(self, caller: Caller, token_id: str) -> None:
        had: list[Device] = []

        def without_device(account: Account) -> dict[str, object]:
            had.extend(each for each in account.devices if each.id == token_id)
            return {"devices": tuple(each for each in account.devices if each not in had)}

        # Publish even if there is no such token, since an earlier try may have died half way.
        account = self.change_own(caller, without_device)
        if not had and not account.is_by_operator(token_id):
            raise RefusedError(NotFound.NO_SUCH_TOKEN(id=token_id))

    def issue_token(self, caller: Caller, player_id: str) -> NewToken:
        """Let in a player who has lost every token. At the limit, the oldest is revoked."""
        self.operator.require(caller)
        require = partial(_require_unerased, self.profiles.required(player_id).id)
        return self._add_device(caller, player_id, require, is_issued=True)

    def change(self, player_id: str, decide: Callable[[Account | None], Account]) -> Account:
        sql, copy = self.database.required(), self.profiles.copies.read([player_id]).get(player_id)

        def decide_on_latest(owned: Account | None) -> Account:
            before, now = owned, self.clock.now()
            if copy and (owned is None or copy.version > owned.version):
                # The database was restored to before changes that Redis has seen.
                ahead = Account.model_validate(dict(copy, version=copy.version + 1))
                before = with_revocations(owned, merged(ahead, owned), now)
            return with_revocations(before, decide(before), now)

        account = sql.players.change(player_id, decide_on_latest, of_name)
        self.profiles.publish([account])
        if account.version > 1:  # The stream of a device that is shut out ends at once.
            self.wakeups.announce(player_topic(player_id))
        return account

    def recover_from_copies(self) -> None:
        """Give a restored database the revocations and erasures that only Redis still has."""
        copies, sql = self.profiles.copies.sound_copies(), self.database.required()
        while batch := {each.id: each.version for each in islice(copies, 500)}:
            for owned in sql.players.read([*batch]):
                if batch[owned.id] > owned.version:
                    self.change(owned.id, lambda latest: cast(Account, latest))

    def change_own(self, caller: Caller, edit: Edit) -> Account:
        player_id = self.policy.require_player(caller).id
        return self.change(player_id, lambda before: _edited(_require_own(caller, before), edit))

    def change_as_operator(self, caller: Caller, player_id: str, edit: Edit) -> Account:
        self.operator.require(caller)
        require = partial(_require_unerased, self.profiles.required(player_id).id)
        return self.change(player_id, lambda before: _edited(require(before), edit))

    def _add_device(
        self,
        caller: Caller,
        player_id: str,
        require: Callable[[Account | None], Account],
        *,
        is_issued: bool,
    ) -> NewToken:
        seed = bytes.fromhex(self.keyring.secret_for(own_key(caller), "device", player_id))
        made: list[NewToken] = []

        def decide(before: Account | None) -> Account:
            account = require(before)
            # Once revocations have been forgotten, no key makes the token that it made before.
            digits = keyed_digest(seed, str(account.forgotten_at))
            device, token = self.new_device(player_id, digits)
            made.append(NewToken(id=device.id, token=token))
            if device.id in account.revoked:
                raise RefusedError(Conflict.TOKEN_REVOKED())
            if any(each.id == device.id for each in account.devices):
                return account
            if len(account.devices) >= MOST_DEVICES and not is_issued:
                raise RefusedError(Conflict.TOO_MANY_TOKENS(limit=MOST_DEVICES))
            by_operator = is_issued or account.is_operators_token(caller.token_digest)
            return with_device(account, device, by_operator=by_operator)

        self.change(player_id, decide)
        return made[-1]

    def new_device(self, player_id: str, digits: str) -> tuple[Device, str]:
        token = device_token(player_id, digits[48:60], digits)
        now = stamp(self.clock.now())
        return Device(id=digits[48:60], digest=token_digest(token), created_at=now), token

    def new_code(
        self, player_id: str, key: str | None, *, by_operator: bool = False
    ) -> tuple[RecoveryCode, str]:
        """Make a recovery code, as it is stored and as it is shown."""
        code = new_code(player_id, self.keyring.secret_for(key, "recovery code", player_id))
        now = stamp(self.clock.now())
        stored = RecoveryCode(digest=code.digest, created_at=now, by_operator=by_operator)
        return stored, code.written()


def with_device(account: Account, device: Device, *, by_operator: bool) -> Account:
    issued = (*account.by_operator, device) if by_operator else account.by_operator
    if len(issued) > MOST_BY_OPERATOR:
        raise RefusedError(Conflict.TOO_MANY_ISSUED(limit=MOST_BY_OPERATOR))
    devices = (*account.devices, device)[-MOST_DEVICES:]
    return account.model_copy(update={"devices": devices, "by_operator": issued})


def _edited(account: Account, edit: Edit) -> Account:
    return account.model_copy(update=edit(account))


def _require_unerased(player_id: str, account: Account | None) -> Account:
    if not account or not account.name:
        raise RefusedError(NotFound.NO_SUCH_PLAYER(id=player_id))
    return account


def _require_own(caller: Caller, account: Account | None) -> Account:
    """Check again, since the token may have been revoked while this waited for the lock."""
    if not account or not account.has_token(caller.token_digest):
        raise RefusedError(Unauthenticated.NOT_A_PLAYER())
    return account


def own_key(caller: Caller) -> str | None:
    """Join the idempotency key to the token, so that two callers' keys never collide."""
    return caller.idempotency_key and f"{caller.token} {caller.idempotency_key}"
