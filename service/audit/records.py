"""The record: an ended table's whole history as one sealed document. See docs/auditor/record.md."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any, Literal, TypeAlias, get_args

from pydantic import Field, JsonValue

from domain.model import Model
from domain.table.chain import HashedCommit
from domain.table.state import Actor
from domain.times import SignedStamp, moment
from service.store.entries import Entry

FORMAT = "tapete-record"
VERSION = 1
CASE_FORMAT = "tapete-case"
CASE_VERSION = 2
_FIRST_CASE_FIELDS = (
    *("format", "version", "table", "at", "record", "signatures", "disputes", "looks"),
    *("keys", "key_id", "signature"),
)
# By version.
CASE_FIELDS = {1: _FIRST_CASE_FIELDS, 2: (*_FIRST_CASE_FIELDS, "names")}
# Only the file of a table that an arbiter closed has this.
OPTIONAL_CASE_FIELDS = {"closing"}

# A record as it was handed to us: nothing in it is known to be true, or even well formed.
Document: TypeAlias = dict[str, Any]


class RecordedEvent(Model):
    seq: int
    type: str
    version: int
    at: SignedStamp
    actor: Actor
    command: int = Field(description="The `seq` of the first event of the command that wrote it.")
    data: dict[str, JsonValue] = Field(description="As stored, with nothing hidden.")
    hash: str


class Seal(Model):
    key_id: str
    signature: str


class Record(Model):
    format: Literal["tapete-record"]
    version: Literal[1]
    table: str
    events: list[RecordedEvent]
    keys: list[str] = Field(description="Every public key that signed anything at this table.")
    seal: Seal


def document_of(table_id: str, entries: Iterable[Entry]) -> Document:
    """Build a record unchecked, so that damage reaches an audit. A live table has no seal."""
    record: Document = {"format": FORMAT, "version": VERSION, "table": table_id}
    record |= {"events": [], "keys": [], "seal": None}
    for entry in entries:
        hashed = zip(entry.hashed.envelopes(), entry.hashed.hashes, strict=True)
        record["events"] += [envelope | {"hash": digest} for envelope, digest in hashed]
        record["keys"] += [entry.private["signer"]] if "signer" in entry.private else []
        record["seal"] = entry.private.get("seal")
    return record


def commits_in(record: Document) -> Iterator[HashedCommit]:
    """Yield the record's commands unchecked. A damaged one raises one of `DECODING_ERRORS`."""
    for first_seq, command in groupby(record["events"], key=lambda event: event["command"]):
        events = list(command)
        if events[0]["actor"] not in get_args(Actor) or first_seq != events[0]["seq"]:
            raise ValueError(f"Event {events[0]['seq']!r} does not begin a command")
        written = [(event["type"], event["version"], event["data"]) for event in events]
        hashes = [event["hash"] for event in events]
        yield HashedCommit(first_seq, moment(events[0]["at"]), events[0]["actor"], written, hashes)
