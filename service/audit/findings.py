"""A worker's answer to a dispute: an audit of the table, tied to the disputed round."""

from dataclasses import dataclass, replace

from domain.disputes.commands import AttachFinding
from domain.language import Translator
from service.audit.report import run_checks
from service.audit.stored_tables import Records
from service.commands.disputes import Arbitration
from service.queries.narration import rounds_in
from service.store.notes import Notes
from service.store.redis.keyring import Keyring
from service.store.tables import Tables


@dataclass
class Findings:
    tables: Tables
    notes: Notes
    keyring: Keyring
    records: Records
    arbitration: Arbitration

    def attach(self, table_id: str) -> None:
        """Attach a finding to each dispute that has none. It is safe to run twice."""
        waiting = self.notes.load(table_id).awaiting_finding
        if not waiting:
            return
        stored = self.tables.load(table_id)
        rounds = list(rounds_in(stored.table.game, self.tables.commits(stored), Translator()))
        found = self.records.stored_record(table_id)
        keys = self.keyring.public_keys()
        bare = tuple(run_checks(found.evidence, found.live_secret))
        for dispute in waiting:
            results = bare
            if dispute.evidence:
                evidence = replace(found.evidence, receipts=dispute.evidence, other_keys=keys)
                results = tuple(run_checks(evidence, found.live_secret))
            disputed = rounds[dispute.round - 1]
            finding = AttachFinding(
                dispute=dispute.dispute,
                first_seq=disputed.first_seq,
                last_seq=disputed.last_seq,
                audited_to=len(found.record["events"]),
                results=results,
            )
            self.arbitration.execute(stored.table, finding)
