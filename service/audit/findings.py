"""A worker's answer to a dispute: an audit of the table, tied to the disputed round."""

from dataclasses import dataclass, replace

from domain.disputes.commands import AttachFinding, CheckResult
from domain.language import Translator
from service.audit.checks import examine
from service.audit.pauses import check_pauses
from service.audit.stored_tables import Records
from service.clock import SteadyClock
from service.commands.disputes import Arbitration
from service.queries.narration import rounds_in
from service.store.folding import StoredTable
from service.store.notes import Notes
from service.store.redis.keyring import Keyring
from service.store.tables import Tables


@dataclass
class Findings:
    clock: SteadyClock
    tables: Tables
    notes: Notes
    keyring: Keyring
    records: Records
    arbitration: Arbitration

    def attach(self, table_id: str) -> None:
        """Attach a finding to each dispute that has none. It is safe to run twice."""
        notes = self.notes.load(table_id)
        if not (waiting := notes.awaiting_finding):
            return
        # A dispute's own pause belongs in its finding, and may not have been written yet.
        self.arbitration.carry_out(self.tables.load(table_id), notes)
        stored = self.tables.load(table_id)
        rounds = list(rounds_in(stored.table.game, self.tables.commits(stored), Translator()))
        found = self.records.stored_record(table_id)
        keys, evidence = self.keyring.public_keys(), self.records.evidence_of(found, notes)
        bare = tuple(examine(evidence, found.live_secret).results)
        pauses = self._pauses(stored)
        for dispute in waiting:
            results = bare
            if dispute.evidence:
                with_filed = replace(evidence, filed=dispute.evidence, other_keys=keys)
                results = tuple(examine(with_filed, found.live_secret).results)
            disputed = rounds[dispute.round - 1]
            finding = AttachFinding(
                dispute=dispute.dispute,
                first_seq=disputed.first_seq,
                last_seq=disputed.last_seq,
                audited_to=len(found.record["events"]),
                results=(*results, *pauses),
            )
            self.arbitration.execute(stored.table, finding)

    def _pauses(self, stored: StoredTable) -> list[CheckResult]:
        if not stored.table.pauses:
            return []
        return check_pauses(self.tables.commits(stored), self.clock.now())
