"""Every setting, read from `TAPETE_*` variables. docs/operation.md describes them."""

from pydantic import Field, SecretStr
from pydantic_settings import BaseSettings, SettingsConfigDict

DAY = 24 * 60 * 60


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TAPETE_", env_ignore_empty=True, frozen=True, hide_input_in_errors=True
    )

    redis_url: SecretStr | None = Field(None, validation_alias="REDIS_URL")
    queue_url: SecretStr | None = None
    signing_key: SecretStr | None = None
    shards: int = Field(8, ge=1, le=256)

    api_processes: int = Field(1, ge=1)
    bot_processes: int = Field(1, ge=1)
    cached_tables: int = Field(4096, ge=1)
    heartbeat_seconds: float = Field(10, gt=0)

    waiting_seconds: float = Field(DAY, gt=0)
    idle_seconds: float = Field(7 * DAY, gt=0)

    max_body_bytes: int = Field(64 * 1024, ge=1024)
    max_nesting: int = Field(16, ge=8)
    max_name_length: int = Field(40, ge=1)
    max_target: int = Field(1000, ge=1)
    max_events: int = Field(50_000, ge=10)
