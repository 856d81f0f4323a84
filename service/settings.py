"""Every setting, read from `TAPETE_*` variables. docs/operation.md describes them."""

from typing import Annotated, Literal

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

from domain.model import AsTyped

DAY = 24 * 60 * 60
MOST_RECORD_BYTES = 32 * 1024 * 1024


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TAPETE_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    redis_url: SecretStr | None = Field(default=None, validation_alias="REDIS_URL")
    redis_cluster: bool = False
    queue_url: SecretStr | None = None
    signing_key: SecretStr | None = None
    admin_token: SecretStr | None = None
    shards: int = Field(default=8, ge=1, le=256)

    api_processes: int = Field(default=2, ge=1)
    bot_processes: int = Field(default=1, ge=1)
    cached_tables: int = Field(default=4096, ge=1)
    heartbeat_seconds: float = Field(default=10, gt=0)
    stall_seconds: float = Field(default=30, gt=0)
    cors_origins: str = ""
    trusted_proxies: int = Field(default=0, ge=0)
    log_level: Annotated[Literal["debug", "info", "warning", "error"], AsTyped] = "info"

    waiting_seconds: float = Field(default=DAY, gt=0)
    idle_seconds: float = Field(default=7 * DAY, gt=0)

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
    actions_per_minute: int = Field(default=30_000, ge=1)
    audits_per_minute: int = Field(default=600, ge=1)
    max_streams: int = Field(default=512, ge=1)

    @property
    def allowed_origins(self) -> set[str]:
        return {each.rstrip("/").lower() for each in self.cors_origins.replace(",", " ").split()}
