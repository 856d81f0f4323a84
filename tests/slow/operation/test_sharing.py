from functools import partial

from tests.support.client import Client, at_once


def test_computations_that_pause_at_the_same_moment_do_not_stop_the_process(server):
    with Client(server.url) as client:
        table = client.start(options={"target": 2})
        table.play_out()
        for path in ("/record", "/audit", "/events"):
            assert all(each.is_success for each in at_once([partial(table.get, path)] * 16))
