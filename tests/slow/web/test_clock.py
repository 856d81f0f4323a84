import time
from datetime import datetime

import pytest

from tests.slow.web.browser_user import TIMEOUT_MS
from tests.support.servers import wait_until


def test_the_countdown_is_right_when_the_devices_clock_is_set_during_a_turn(new_user, client):
    def shown():
        minutes, seconds = user.find(".clock").inner_text().split(":")
        return 60 * int(minutes) + int(seconds)

    table = client.open("brisca", bots=[1], turn_seconds=3600)
    user = new_user().join(table.id).wait_for_turn()
    user.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 1_800_000; }")
    before = shown()
    wait_until(lambda: shown() < before)
    deadline = datetime.fromisoformat(table.view()["deadline"]).timestamp()
    assert shown() == pytest.approx(deadline - time.time(), abs=TIMEOUT_MS / 1000)
