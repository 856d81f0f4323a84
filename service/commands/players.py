"""Players: making, renaming and erasing one, and its devices' tokens."""

from collections.abc import Callable
from dataclasses import dataclass

from pydantic import Field

from domain.malformed import Malformed
from domain.model import Model
from domain.times import Stamp, stamp
from service.clock import SteadyClock
from service.commands.requests import Name
from service.errors import Conflict, Invalid, NotFound, RefusedError, Unauthenticated, or_raise
from service.players.callers import Caller, require_unguessable, token_digest
from service.players.policy import Policy
from service.players.profiles import Profiles
from service.players.tokens import device_token
from service.queries.facets import of_name
from service.settings import Settings
from service.store.pairing import Pairing
from service.store.profile import Device, Profile
from service.store.redis.keyring import Keyring

MOST_DEVICES = 50

_SHOWN_ONCE = "Send it as `Authorization: Bearer`. It is shown only here."


class PlayerName(Model):
    name: Name


class NewPlayer(Model):
    id: str
    name: str
    token: str = Field(description=_SHOWN_ONCE)


class NewToken(Model):
    id: str
    token: str = Field(description=_SHOWN_ONCE)


class Token(Model):
    id: str
    created_at: Stamp
    current: bool = Field(description="This request was made with it.")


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
    profiles: Profiles
    policy: Policy

    def create(self, caller: Caller, request: PlayerName) -> NewPlayer:
        require_short_name(self.settings, request.name)
        key = require_unguessable(caller.idempotency_key)
        player_id = self.keyring.secret_for(key, "player")[:20]
        device, token = self._new_device(player_id, key)
        new = Profile(id=player_id, name=request.name, devices=(device,))

        def decide(before: Profile | None) -> Profile:
            if before and before.name != request.name:
                raise RefusedError(Invalid.KEY_REUSED())
            return before or new

        self.change(player_id, decide)
        return NewPlayer(id=player_id, name=request.name, token=token)

    def rename(self, caller: Caller, request: PlayerName) -> Profile:
        require_short_name(self.settings, request.name)
        return self._change_own(caller, lambda _: {"name": request.name})

    def erase(self, caller: Caller) -> None:
        self._change_own(caller, lambda _: {"name": None, "devices": ()})

    def list_tokens(self, caller: Caller) -> Tokens:
        own = caller.token_digest
        tokens = [
            Token(id=each.id, created_at=each.created_at, current=each.digest == own)
            for each in self.policy.require_player(caller).devices
        ]
        return Tokens(tokens=tokens)

    def add_token(self, caller: Caller) -> NewToken:
        device, token = self._new_device(self.policy.require_player(caller).id, _own_key(caller))

        def with_device(profile: Profile) -> dict[str, object]:
            if any(each.id == device.id for each in profile.devices):
                return {}
            if len(profile.devices) >= MOST_DEVICES:
                raise RefusedError(Conflict.TOO_MANY_TOKENS(limit=MOST_DEVICES))
            return {"devices": (*profile.devices, device)}

        self._change_own(caller, with_device)
        return NewToken(id=device.id, token=token)

    def revoke_token(self, caller: Caller, token_id: str) -> None:
        def without_device(profile: Profile) -> dict[str, object]:
            others = tuple(each for each in profile.devices if each.id != token_id)
            if others == profile.devices:
                raise RefusedError(NotFound.NO_SUCH_TOKEN(id=token_id))
            return {"devices": others}

        self._change_own(caller, without_device)

    def issue_token(self, caller: Caller, player_id: str) -> NewToken:
        """Let in a player who has lost every token. At the limit, the oldest is revoked."""
        self.policy.require_operator(caller)
        known = or_raise(self.profiles.find(player_id) or NotFound.NO_SUCH_PLAYER(id=player_id))
        device, token = self._new_device(known.id, _own_key(caller))

        def decide(before: Profile | None) -> Profile:
            if before is None or before.name is None:
                raise RefusedError(NotFound.NO_SUCH_PLAYER(id=player_id))
            devices = (*(each for each in before.devices if each.id != device.id), device)
            return before.model_copy(update={"devices": devices[-MOST_DEVICES:]})

        self.change(player_id, decide)
        return NewToken(id=device.id, token=token)

    def change(self, player_id: str, decide: Callable[[Profile | None], Profile]) -> Profile:
        profile = self.database.required().players.change(player_id, decide, of_name)
        self.profiles.publish(profile)
        return profile

    def _change_own(
        self, caller: Caller, fields_for: Callable[[Profile], dict[str, object]]
    ) -> Profile:
        def decide(before: Profile | None) -> Profile:
            # Check again, since the token may have been revoked while this waited for the lock.
            if not before or all(each.digest != caller.token_digest for each in before.devices):
                raise RefusedError(Unauthenticated.NOT_A_PLAYER())
            return before.model_copy(update=fields_for(before))

        return self.change(self.policy.require_player(caller).id, decide)

    def _new_device(self, player_id: str, key: str | None) -> tuple[Device, str]:
        digits = self.keyring.secret_for(key, "device", player_id)
        token = device_token(player_id, digits[48:60], digits)
        now = stamp(self.clock.now())
        return Device(id=digits[48:60], digest=token_digest(token), created_at=now), token


def _own_key(caller: Caller) -> str | None:
    """Join the idempotency key to the token, so that two callers' keys never collide."""
    return caller.idempotency_key and f"{caller.token} {caller.idempotency_key}"
