"""Players: making, renaming and erasing one, and its devices' tokens."""

import secrets
from collections.abc import Callable

from pydantic import Field

from domain.model import Model
from domain.times import Stamp, stamp
from service.commands.requests import Name
from service.digests import keyed_digest
from service.errors import Conflict, Invalid, NotFound, RefusedError, Unauthenticated
from service.players.callers import Caller, long_key, token_digest
from service.players.policy import require_operator, require_player
from service.players.tokens import device_token
from service.queries.facets import of_name
from service.queries.players import Player, describe, require_known
from service.settings import Settings
from service.store.profile import Device, Profile
from service.wiring import Service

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
        raise RefusedError(Invalid.OVER_LIMIT(what="name", limit=settings.max_name_length))


def create(service: Service, caller: Caller, request: PlayerName) -> NewPlayer:
    require_short_name(service.settings, request.name)
    key = long_key(Caller(idempotency_key=caller.idempotency_key))
    player_id = _secret(service, key, "player")[:20]
    device, token = _new_device(service, player_id, key)
    new = Profile(id=player_id, name=request.name, devices=(device,))

    def decide(before: Profile | None) -> Profile:
        if before and before.name != request.name:
            raise RefusedError(Invalid.KEY_REUSED())
        return before or new

    change(service, player_id, decide)
    return NewPlayer(id=player_id, name=request.name, token=token)


def rename(service: Service, caller: Caller, request: PlayerName) -> Player:
    require_short_name(service.settings, request.name)
    return describe(service, _change_own(service, caller, lambda _: {"name": request.name}))


def erase(service: Service, caller: Caller) -> None:
    _change_own(service, caller, lambda _: {"name": None, "devices": ()})


def list_tokens(service: Service, caller: Caller) -> Tokens:
    return Tokens(
        tokens=[
            Token(
                id=each.id, created_at=each.created_at, current=each.digest == caller.token_digest
            )
            for each in require_player(service, caller).devices
        ]
    )


def add_token(service: Service, caller: Caller) -> NewToken:
    device, token = _new_device(service, require_player(service, caller).id, _own_key(caller))

    def with_device(profile: Profile) -> dict[str, object]:
        if any(each.id == device.id for each in profile.devices):
            return {}
        if len(profile.devices) >= MOST_DEVICES:
            raise RefusedError(Conflict.TOO_MANY_TOKENS(limit=MOST_DEVICES))
        return {"devices": (*profile.devices, device)}

    _change_own(service, caller, with_device)
    return NewToken(id=device.id, token=token)


def revoke_token(service: Service, caller: Caller, token_id: str) -> None:
    def without_device(profile: Profile) -> dict[str, object]:
        others = tuple(each for each in profile.devices if each.id != token_id)
        if others == profile.devices:
            raise RefusedError(NotFound.NO_SUCH_TOKEN(id=token_id))
        return {"devices": others}

    _change_own(service, caller, without_device)


def issue_token(service: Service, caller: Caller, player_id: str) -> NewToken:
    """The operator's, for a player who has lost all of theirs. At the limit, the oldest goes."""
    require_operator(service.settings, caller)
    known = require_known(service, player_id)
    device, token = _new_device(service, known.id, _own_key(caller))

    def decide(before: Profile | None) -> Profile:
        if before is None or before.name is None:
            raise RefusedError(NotFound.NO_SUCH_PLAYER(id=player_id))
        devices = (*(each for each in before.devices if each.id != device.id), device)
        return before.model_copy(update={"devices": devices[-MOST_DEVICES:]})

    change(service, player_id, decide)
    return NewToken(id=device.id, token=token)


def change(
    service: Service, player_id: str, decide: Callable[[Profile | None], Profile]
) -> Profile:
    sql = service.sql()
    profile = sql.players.change(player_id, decide, of_name)
    service.profiles.publish(sql, profile)
    return profile


def _change_own(
    service: Service, caller: Caller, fields_for: Callable[[Profile], dict[str, object]]
) -> Profile:
    def decide(before: Profile | None) -> Profile:
        # Asked again, since the token may have been revoked while this waited for its turn.
        if not before or all(each.digest != caller.token_digest for each in before.devices):
            raise RefusedError(Unauthenticated.NOT_A_PLAYER())
        return before.model_copy(update=fields_for(before))

    return change(service, require_player(service, caller).id, decide)


def _own_key(caller: Caller) -> str | None:
    """The idempotency key, joined to the token so that two callers' keys never meet."""
    return caller.idempotency_key and f"{caller.token} {caller.idempotency_key}"


def _new_device(service: Service, player_id: str, key: str | None) -> tuple[Device, str]:
    digits = _secret(service, key, "device", player_id)
    token = device_token(player_id, digits[48:60], digits)
    return Device(
        id=digits[48:60], digest=token_digest(token), created_at=stamp(service.now())
    ), token


def _secret(service: Service, key: str | None, *purpose: str) -> str:
    """A request that is repeated with its key must come to the same player and token."""
    if key is None:
        return secrets.token_hex(32)
    return keyed_digest(service.keyring.naming_key(), *purpose, key)
