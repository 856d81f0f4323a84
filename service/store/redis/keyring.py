"""The server's keys: the one that signs, every public one, and the one that names tables."""

import secrets
from functools import cached_property

from pydantic import SecretStr

from service.digests import keyed_digest
from service.signing import PublicKey, Signer
from service.store.redis import keys
from service.store.redis.connection import RedisClient


class Keyring:
    def __init__(self, client: RedisClient, signing_key: SecretStr | None) -> None:
        self._client, self._signing_key = client, signing_key

    @cached_property
    def signer(self) -> Signer:
        if self._signing_key is None:
            raise ValueError("TAPETE_SIGNING_KEY is not set")
        return Signer(self._signing_key.get_secret_value())

    def public_keys(self) -> list[PublicKey]:
        """List every key that has signed here, the current one first."""
        current = self.signer.public
        return [current, *(key for key in map(PublicKey.of, self.published()) if key != current)]

    def publish(self, public_key: str) -> None:
        self._client.durable_writer.sadd(keys.PUBLIC_KEYS, public_key)

    def published(self) -> list[str]:
        return sorted(key.decode() for key in self._client.redis.smembers(keys.PUBLIC_KEYS))

    def existing_naming_key(self) -> str | None:
        """Read it without creating one, so that a replica or a full Redis can be exported."""
        stored = self._client.redis.get(keys.NAMING_KEY)
        return stored.decode() if stored else None

    def naming_key(self, proposal: bytes | None = None) -> bytes:
        """Get or make the key that turns idempotency keys into ids. It is never rotated."""
        proposal = proposal or secrets.token_bytes(32)
        kept = self._client.durable_writer.set(keys.NAMING_KEY, proposal.hex(), nx=True, get=True)
        return bytes.fromhex(kept.decode()) if kept else proposal

    def secret_for(self, key: str | None, *purpose: str) -> str:
        """Make a secret that is random, or the same for each repeat of an idempotency key."""
        return keyed_digest(self.naming_key(), *purpose, key) if key else secrets.token_hex(32)
