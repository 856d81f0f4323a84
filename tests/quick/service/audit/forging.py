"""Records made without a server, and what an operator who holds every key can do to them."""

from contextlib import suppress
from random import Random

import orjson

from domain.canonical import canonical
from domain.table.chain import GENESIS, event_hash, hash_commit
from domain.table.commands import Act, Join, as_sent
from domain.table.receipts import Receipt
from service.audit.inputs import Evidence
from service.audit.records import document_of
from service.audit.report import audit
from service.errors import DECODING_ERRORS
from service.signing import Signer, sealed_fields
from service.store.entries import Entry
from tests.support.rig import SIGNING_KEY
from tests.support.tables import SECRET, MemoryTable

SIGNER = Signer(SIGNING_KEY)


class RecordedTable(MemoryTable):
    """It hashes its commits and gives receipts, as a server does."""

    def __init__(self, *terms, **more_terms):
        self.hashed_commits, self.receipts = [], []
        super().__init__(*terms, **more_terms)

    def seated(self):
        """With a person in every free seat, each of whom adds entropy."""
        for number, seat in enumerate(self.state.seats):
            if seat.is_free:
                self.do(Join(number, f"Ñandú {number}", f"dice {number}"))
        return self

    def do(self, command, actor="seat"):
        self.now += 7
        commit = super().do(command, actor)
        if actor == "seat":
            fields = {
                "table": self.state.id,
                "commitment": self.state.charter.commitment,
                "seat": command.seat,
                "sent": as_sent(command),
                "seq": self.state.seq,
                "hash": self.hashed_commits[-1].hash,
                "key_id": SIGNER.public.id,
            }
            self.receipts.append(Receipt(**fields, signature=SIGNER.sign("receipt", fields)))
        return commit

    def steps(self, count):
        rng = Random(0)
        for _ in range(count):
            self.step(rng=rng)
        return self

    def time_out(self):
        self.now += self.state.charter.turn_ms
        return self.do(Act(self.due, self.choice(self.due)), "clock")

    def record(self):
        record = document_of(self.state.id, [Entry(hashed, {}) for hashed in self.hashed_commits])
        return sealed(copy_of(record) | {"keys": [SIGNER.public.public_key]})

    def _keep(self, commit):
        seq, head = (
            (self.hashed_commits[-1].seq, self.hashed_commits[-1].hash)
            if self.hashed_commits
            else (0, GENESIS)
        )
        self.hashed_commits.append(hash_commit(commit, seq + 1, head, self.secret))
        super()._keep(commit)


def copy_of(record):
    return orjson.loads(canonical(record))


def sealed(record, signer=SIGNER):
    events, key_id = record["events"], signer.public.id
    fields = sealed_fields(record["table"], len(events), events[-1]["hash"], record["keys"], key_id)
    return record | {"seal": {"key_id": key_id, "signature": signer.sign("seal", fields)}}


def covered_up(record, secret=SECRET):
    """With every hash and the seal made anew, as far as what it now holds can be hashed."""
    with suppress(*DECODING_ERRORS):
        previous, events = GENESIS, list(record["events"])
        for place, event in enumerate(events):
            envelope = {name: value for name, value in event.items() if name != "hash"}
            previous = event_hash(previous, envelope, secret)
            events[place] = envelope | {"hash": previous}
        return sealed(record | {"events": events})
    return record


def first(record, kind, **wanted):
    return next(e for e in record["events"] if e["type"] == kind and wanted.items() <= e.items())


def failures(record, receipts=(), keys=()):
    """The checks that fail, by name."""
    report = audit(Evidence(record, receipts, keys))
    failed = {check.name: check for check in report.checks if check.ok is False}
    assert report.valid == (not failed)
    return failed
