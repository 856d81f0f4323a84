import re
import time

from playwright.sync_api import expect


def test_the_countdown_is_right_when_the_devices_clock_is_set_during_a_turn(user, client):
    table = client.open("brisca", bots=[1], turn_seconds=50)
    user.join(table.id)
    expect(user.find(".clock")).to_have_text(re.compile(r"0:4[5-8]"))
    user.page.evaluate("() => { const now = Date.now; Date.now = () => now() + 90_000; }")
    time.sleep(1.2)
    expect(user.find(".clock")).to_have_text(re.compile(r"0:[34]\d"), timeout=1000)
