"""Commands as they are written down, each event hashed onto the one before."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from domain.canonical import canonical
from domain.table.catalog import Data, read_event
from domain.table.state import Actor, Commit
from domain.times import stamp

GENESIS = "0" * 64

# An event's type, version and data, as stored.
Written = tuple[str, int, Data]


@dataclass(frozen=True)
class HashedCommit:
    """One command's events as stored, before any upcasting, with their hashes."""

    first_seq: int
    at: int
    actor: Actor
    written: Sequence[Written]
    hashes: Sequence[str]
    # The commit that this was just made from, which need not be parsed again.
    source: Commit | None = field(default=None, compare=False, repr=False)

    @property
    def seq(self) -> int:
        return self.first_seq + len(self.written) - 1

    @property
    def hash(self) -> str:
        return self.hashes[-1]

    @cached_property
    def commit(self) -> Commit:
        return self.source or Commit(
            self.at, self.actor, [read_event(*event) for event in self.written]
        )

    def envelopes(self) -> Iterator[dict[str, Any]]:
        """Each event in the form that is hashed, and that a record shows."""
        at = stamp(self.at)
        for offset, (name, version, data) in enumerate(self.written):
            yield {
                "seq": self.first_seq + offset,
                "type": name,
                "version": version,
                "at": at,
                "actor": "table" if offset else self.actor,
                "command": self.first_seq,
                "data": data,
            }

    def expected_hashes(self, previous: str, secret: bytes) -> list[str]:
        hashes = []
        for envelope in self.envelopes():
            previous = event_hash(previous, envelope, secret)
            hashes.append(previous)
        return hashes


def written_form(commit: Commit) -> list[Written]:
    return [(each.type, each.version, each.model_dump(mode="json")) for each in commit.events]


def hash_commit(commit: Commit, first_seq: int, previous: str, secret: bytes) -> HashedCommit:
    """`commit` as it is stored after the event whose hash is `previous`."""
    hashed = HashedCommit(first_seq, commit.at, commit.actor, written_form(commit), ())
    return replace(hashed, hashes=hashed.expected_hashes(previous, secret), source=commit)


def salt(seq: int, secret: bytes) -> bytes:
    """The salt keeps an opponent from trying every possible hand against a published hash."""
    return hmac.digest(secret, canonical(["salt", seq]), "sha256")


def event_hash(previous: str, envelope: dict[str, Any], secret: bytes) -> str:
    covered = bytes.fromhex(previous) + salt(envelope["seq"], secret) + canonical(envelope)
    return hashlib.sha256(covered).hexdigest()
