from tests.faults.crowd import GAMES
from tests.faults.havoc import BehindOneAddress
from tests.faults.storm import storm

SEED = 1


def test_no_fault_loses_doubles_or_hangs_anything(tmp_path):
    havoc = BehindOneAddress()
    report = storm(havoc, tmp_path, rounds=1, seed=SEED)
    assert report.problems == []
    assert (len(report.faults), set(report.tables)) == (len(havoc.faults()), set(GAMES))
    assert report.retries["dropped"]
    assert report.events_streamed
    assert report.bot_waits
