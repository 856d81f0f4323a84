"""`make bench-audit`: an audit's cost by its record's length. See docs/operator/performance.md."""

import sys
import time

from domain.canonical import canonical
from service.audit.inputs import read_evidence
from service.audit.report import audit
from tests.quick.service.audit.forging import SIGNER, RecordedTable

SHORT, LONG = 5_000, 50_000
RUNS = 3
# A linear audit comes to 10, and a quadratic one to 100.
WORST_RATIO = 20
ENDLESS = {"target": 1_000_000}


def table_of(game, events):
    """A table that is abandoned at its limit on events."""
    options = {} if game == "dedo_cagado" else ENDLESS
    table = RecordedTable(game, options=options, max_events=events).seated()
    if game != "dedo_cagado":
        return table.played_out()
    # It has a single round, which lasts for as long as nobody discards.
    while not table.state.closing:
        table.play(f"{table.due} shuffle")
        if not table.state.closing:
            table.play(f"{table.due} draw 0")
    return table


def bundle_of(table):
    receipts = [receipt.model_dump() for receipt in table.receipts]
    key = SIGNER.public.public_key
    return canonical({"record": table.record(), "receipts": receipts, "key": key})


def cpu_seconds(bundle):
    began = time.process_time()
    report = audit(read_evidence(bundle))
    spent = time.process_time() - began
    if not all(check.ok for check in report.checks):
        sys.exit(f"An honest record failed its audit: {report}")
    return spent


def main():
    print(f"{'game':12} {f'{SHORT} events':>14} {f'{LONG} events':>14} {'ratio':>6} {'MB':>5}")
    ratios = []
    for game in ("dedo_cagado", "truco", "brisca", "escoba"):
        bundles = [bundle_of(table_of(game, events)) for events in (SHORT, LONG)]
        runs = [[cpu_seconds(bundle) for bundle in bundles] for _ in range(RUNS)]
        short, long = map(min, zip(*runs, strict=True))
        ratios.append(long / short)
        megabytes = len(bundles[1]) / 1e6
        print(f"{game:12} {short:12.2f} s {long:12.2f} s {ratios[-1]:6.1f} {megabytes:5.1f}")
    if max(ratios) > WORST_RATIO:
        sys.exit(f"Ten times the events cost more than {WORST_RATIO} times as much")


if __name__ == "__main__":
    main()
