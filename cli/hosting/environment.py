"""The settings that a server needs, checked before any process starts, and its tuning."""

import gc
import re
from urllib.parse import urlsplit

from cli.main import BadSetting
from service.settings import Settings

HOW_TO_MAKE_A_KEY = (
    "Make one with\n\n"
    "    python3 -c 'import secrets; print(secrets.token_hex(32))'\n\n"
    "and give the same key to every `tapete api` and `tapete worker`."
)


def is_signing_key(text: str) -> bool:
    return re.fullmatch(r"[0-9a-fA-F]{64}", text) is not None


def checked_settings() -> Settings:
    settings = Settings()
    if settings.signing_key and not is_signing_key(settings.signing_key.get_secret_value()):
        raise BadSetting(f"TAPETE_SIGNING_KEY must be 64 hex digits. {HOW_TO_MAKE_A_KEY}")
    urls = {"REDIS_URL": settings.redis_url, "TAPETE_QUEUE_URL": settings.queue_url}
    for variable, url in urls.items():
        if url and not _is_redis_url(url.get_secret_value()):
            raise BadSetting(
                f"{variable} must look like redis://HOST:PORT, rediss://HOST:PORT or unix://PATH."
            )
    for variable, url in urls.items():
        if settings.redis_cluster and not url:
            raise BadSetting(
                f"TAPETE_REDIS_CLUSTER needs {variable}. REDIS_URL names a node of the Cluster, "
                "and TAPETE_QUEUE_URL a Redis outside it, for the queue."
            )
    return settings


def role_settings() -> Settings:
    """Settings for `api` and `worker`, which have no data folder to fall back on."""
    settings = checked_settings()
    missing = []
    if not settings.redis_url:
        missing.append("REDIS_URL is not set. Set it, or run `tapete serve`, which starts a Redis.")
    if not settings.signing_key:
        missing.append(f"TAPETE_SIGNING_KEY is not set. {HOW_TO_MAKE_A_KEY}")
    if missing:
        raise BadSetting("\n".join(missing))
    return settings


def _is_redis_url(url: str) -> bool:
    try:
        return url.startswith(("redis://", "rediss://", "unix://")) and urlsplit(url).port != 0
    except ValueError:
        return False


def tune_garbage_collector() -> None:
    """What is loaded by now lives for ever, and the cache of tables is large and has no cycles."""
    gc.freeze()
    gc.set_threshold(20_000)
