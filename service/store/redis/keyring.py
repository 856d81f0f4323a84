"""The keys that Redis keeps: every public key that has signed, and the key that names tables."""

import secrets

from service.store.redis import keys
from service.store.redis.connection import RedisClient


class Keyring:
    def __init__(self, client: RedisClient) -> None:
        self._client = client

    def publish(self, public_key: str) -> None:
        self._client.durable_writer.sadd(keys.PUBLIC_KEYS, public_key)

    def published(self) -> list[str]:
        return sorted(key.decode() for key in self._client.redis.smembers(keys.PUBLIC_KEYS))

    def existing_naming_key(self) -> str | None:
        """This makes none, so a replica or a full Redis can be exported."""
        stored = self._client.redis.get(keys.NAMING_KEY)
        return stored.decode() if stored else None

    def naming_key(self, proposal: bytes | None = None) -> bytes:
        """Turns idempotency keys into table ids. It outlives any rotation of the signing key."""
        proposal = proposal or secrets.token_bytes(32)
        kept = self._client.durable_writer.set(keys.NAMING_KEY, proposal.hex(), nx=True, get=True)
        return bytes.fromhex(kept.decode()) if kept else proposal
