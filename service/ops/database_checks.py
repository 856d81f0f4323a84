"""Refusing to start on a database, or on settings for one, that cannot work."""

import binascii
from base64 import b64decode
from contextlib import closing, suppress
from urllib.parse import urlsplit

from service import logs
from service.errors import REDIS_ERRORS, DatabaseError
from service.settings import Settings, SettingsError
from service.store.pairing import Pairing
from service.store.redis.archiving import Archiving
from service.store.redis.connection import clients_for

# Waiting mends none of these.
_FATAL = ("authentication failed", "does not exist", "permission denied", "not a database")

# Standard Webhooks asks for this much.
SHORTEST_KEY_BYTES = 24


def check_database(settings: Settings, *, adopt: bool = False) -> None:
    """A paired database that is only down does not stop a start: games go on without it."""
    _check_settings(settings)
    redis = Archiving(clients_for(settings)[0])
    with closing(Pairing(settings, redis)) as pairing, suppress(*REDIS_ERRORS):
        try:
            pairing.checked(adopt=adopt)
        except DatabaseError as error:
            if any(sign in str(error) for sign in _FATAL) or not redis.paired_database():
                raise SettingsError(f"TAPETE_DATABASE_URL cannot be used: {error}") from None
            logs.warning("The database is not available", error=str(error))


def _check_settings(settings: Settings) -> None:
    for name in ("keep_days", "webhook_url"):
        if getattr(settings, name) is not None and not settings.database_url:
            raise SettingsError(f"TAPETE_{name.upper()} needs TAPETE_DATABASE_URL.")
    if not settings.webhook_url:
        return
    if not _is_web_address(settings.webhook_url.get_secret_value()):
        raise SettingsError("TAPETE_WEBHOOK_URL must look like https://HOST/PATH.")
    secret = settings.webhook_secret.get_secret_value() if settings.webhook_secret else ""
    with suppress(binascii.Error, ValueError):
        digits = secret.strip().removeprefix("whsec_").rstrip("=")
        if len(b64decode(digits + "=" * (-len(digits) % 4), validate=True)) >= SHORTEST_KEY_BYTES:
            return
    raise SettingsError(
        "TAPETE_WEBHOOK_URL needs TAPETE_WEBHOOK_SECRET, which is whsec_ and then a key of"
        f" {SHORTEST_KEY_BYTES} bytes or more in base64. Make one with"
        "\n\n    echo whsec_$(head -c 32 /dev/urandom | base64)"
    )


def _is_web_address(url: str) -> bool:
    try:
        parts = urlsplit(url)
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False
