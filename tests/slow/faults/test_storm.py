from tests.faults.crowd import GAMES
from tests.faults.setups import BehindOneAddress
from tests.faults.storm import storm

SEED = 1


def test_no_fault_loses_doubles_or_hangs_anything(tmp_path):
    havoc = BehindOneAddress()
    report = storm(havoc, tmp_path, rounds=1, seed=SEED, without="interrupt")
    assert report.problems == []
    left_out = {each.__name__ for each in havoc.faults()} - set(report.faults)
    assert all(name.startswith("interrupt") for name in left_out)
    assert set(report.tables) == set(GAMES)
    assert report.rated
    assert {"annulled", "awarded"} < set(report.results)
    assert report.retries["dropped"]
    assert report.retries["socket command"]
    assert set(+report.moves) == {"poll", "stream", "socket"}
    assert set(+report.events_heard) == set(report.watchers) == {"stream", "socket"}
    assert report.bot_waits
