"""Every setting, read from `TAPETE_*` variables. docs/operator/settings.md describes them."""

import re
from typing import Annotated, Literal
from urllib.parse import urlsplit

from pydantic import Field, NonNegativeInt, SecretStr, ValidationError
from pydantic_core import ErrorDetails
from pydantic_settings import BaseSettings, SettingsConfigDict

from domain.model import AsTyped

DAY = 24 * 60 * 60
MOST_RECORD_BYTES = 32 * 1024 * 1024
# Five processes then fit a Redis that allows 20 clients.
REDIS_CONNECTIONS = 4
SHORTEST_ADMIN_TOKEN = 16


ReplicaCount = NonNegativeInt | Literal["auto"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TAPETE_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    redis_url: SecretStr | None = Field(default=None, validation_alias="REDIS_URL")
    redis_cluster: bool = False
    queue_url: SecretStr | None = None
    database_url: SecretStr | None = None
    archive_after_seconds: float = Field(default=600, ge=0, allow_inf_nan=False)
    keep_days: float | None = Field(default=None, gt=0, le=100_000)
    webhook_url: SecretStr | None = None
    webhook_secret: SecretStr | None = None
    redis_connections: int = Field(default=REDIS_CONNECTIONS, ge=3)
    wait_replicas: ReplicaCount = "auto"
    allow_unsafe_redis: bool = False
    signing_key: SecretStr | None = None
    admin_token: SecretStr | None = None
    shards: int = Field(default=8, ge=1, le=256)

    api_processes: int = Field(default=1, ge=1)
    bot_processes: int = Field(default=1, ge=1)
    cached_tables: int = Field(default=4096, ge=1)
    heartbeat_seconds: float = Field(default=10, gt=0)
    stall_seconds: float = Field(default=30, gt=0)
    cors_origins: str = ""
    trusted_proxies: int = Field(default=0, ge=0)
    log_level: Annotated[Literal["debug", "info", "warning", "error"], AsTyped] = "info"

    waiting_seconds: float = Field(default=DAY, gt=0)
    idle_seconds: float = Field(default=7 * DAY, gt=0)
    pause_seconds: float = Field(default=1800, ge=1, le=DAY)

    max_body_bytes: int = Field(default=64 * 1024, ge=1024)
    max_script_bytes: int = Field(default=2 * 1024 * 1024, ge=1024)
    max_record_bytes: int = Field(default=MOST_RECORD_BYTES, ge=1024)
    max_disputes: int = Field(default=20, ge=1)
    max_scripts: int = Field(default=1000, ge=1)
    max_nesting: int = Field(default=16, ge=8)
    max_name_length: int = Field(default=40, ge=1)
    max_target: int = Field(default=1000, ge=1)
    max_events: int = Field(default=50_000, ge=10)

    rate_limit: bool = True
    tables_per_minute: int = Field(default=600, ge=1)
    players_per_minute: int = Field(default=120, ge=1)
    actions_per_minute: int = Field(default=30_000, ge=1)
    audits_per_minute: int = Field(default=600, ge=1)
    reviews_per_minute: int = Field(default=120, ge=1)
    max_bot_tables: int = Field(default=1000, ge=1)
    max_seeks: int = Field(default=256, ge=1)
    max_streams: int = Field(default=512, ge=1)

    @property
    def allowed_origins(self) -> set[str]:
        return {each.rstrip("/").lower() for each in self.cors_origins.replace(",", " ").split()}


class SettingsError(Exception):
    """Its message says which variable is wrong, and how to mend it."""


HOW_TO_MAKE_A_KEY = (
    "Make one with\n\n"
    "    python3 -c 'import secrets; print(secrets.token_hex(32))'\n\n"
    "and give the same key to every `tapete api` and `tapete worker`."
)


def is_signing_key(text: str) -> bool:
    return re.fullmatch(r"[0-9a-fA-F]{64}", text) is not None


def checked_settings() -> Settings:
    try:
        settings = Settings()
    except ValidationError as error:
        raise SettingsError("\n".join(map(_explain, error.errors()))) from None
    if settings.signing_key and not is_signing_key(settings.signing_key.get_secret_value()):
        raise SettingsError(f"TAPETE_SIGNING_KEY must be 64 hex digits. {HOW_TO_MAKE_A_KEY}")
    token = settings.admin_token
    if token and len(token.get_secret_value().strip()) < SHORTEST_ADMIN_TOKEN:
        raise SettingsError(
            f"TAPETE_ADMIN_TOKEN must have {SHORTEST_ADMIN_TOKEN} characters or more. Make one"
            " with\n\n    python3 -c 'import secrets; print(secrets.token_hex(32))'"
        )
    _check_redis_settings(settings)
    return settings


def _check_redis_settings(settings: Settings) -> None:
    urls = {"REDIS_URL": settings.redis_url, "TAPETE_QUEUE_URL": settings.queue_url}
    for variable, url in urls.items():
        if url:
            is_cluster = settings.redis_cluster and variable == "REDIS_URL"
            _check_redis_url(variable, url.get_secret_value(), is_cluster=is_cluster)
        elif settings.redis_cluster:
            raise SettingsError(
                f"TAPETE_REDIS_CLUSTER needs {variable}. REDIS_URL names a node of the Cluster, "
                "and TAPETE_QUEUE_URL a Redis outside it, for the queue."
            )
    if settings.wait_replicas not in (0, "auto") and not settings.redis_url:
        raise SettingsError("TAPETE_WAIT_REPLICAS needs a REDIS_URL, which has the replicas.")


def _check_redis_url(variable: str, url: str, *, is_cluster: bool) -> None:
    if not _is_redis_url(url):
        raise SettingsError(
            f"{variable} must look like redis://HOST:PORT, rediss://HOST:PORT, unix://PATH or "
            "redis+sentinel://HOST:PORT,HOST:PORT/NAME."
        )
    if is_sentinel_url(url):
        if is_cluster:
            raise SettingsError(f"TAPETE_REDIS_CLUSTER is set, but {variable} names Sentinels.")
    elif len(url_of_each_host(url)) > 1 and not is_cluster:
        raise SettingsError(
            f"{variable} names several hosts. They must be Sentinels, after redis+sentinel://, "
            "or a Cluster's nodes, in REDIS_URL and with TAPETE_REDIS_CLUSTER=true."
        )


def is_sentinel_url(url: str) -> bool:
    return url.startswith(("redis+sentinel://", "rediss+sentinel://"))


def url_of_each_host(url: str) -> list[str]:
    """Split `redis://:pw@a:1,b:2/0` into `redis://:pw@a:1/0` and `redis://:pw@b:2/0`."""
    parts = re.fullmatch(r"([^/]*//(?:[^/?#]*@)?)([^/?#]*)(.*)", url)
    return [parts[1] + host + parts[3] for host in parts[2].split(",")] if parts else [url]


def role_settings() -> Settings:
    """Read the settings for `api` and `worker`, which have no data folder to fall back on."""
    settings = checked_settings()
    missing = []
    if not settings.redis_url:
        missing.append("REDIS_URL is not set. Set it, or run `tapete serve`, which starts a Redis.")
    if not settings.signing_key:
        missing.append(f"TAPETE_SIGNING_KEY is not set. {HOW_TO_MAKE_A_KEY}")
    if missing:
        raise SettingsError("\n".join(missing))
    return settings


def _explain(fault: ErrorDetails) -> str:
    name = str(fault["loc"][0])
    variable = name if name.isupper() else f"TAPETE_{name.upper()}"
    return f"{variable}: {fault['msg'].removeprefix('Value error, ')}"


def _is_redis_url(url: str) -> bool:
    try:
        hosts = [urlsplit(each) for each in url_of_each_host(url)]
        if any(each.port == 0 or (len(hosts) > 1 and not each.hostname) for each in hosts):
            return False
    except ValueError:
        return False
    if is_sentinel_url(url):
        return re.fullmatch(r"/[^/]+(/\d*)?", hosts[0].path) is not None
    return url.startswith(("redis://", "rediss://", "unix://"))
