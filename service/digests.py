"""The digests under which tokens, keys and names are stored."""

import hashlib
import hmac

from domain.canonical import canonical


def digest(*parts: str) -> str:
    return hashlib.sha256(canonical(parts)).hexdigest()[:32]


def keyed_digest(key: bytes, *parts: str) -> str:
    return hmac.digest(key, canonical(parts), "sha256").hex()
