"""The table's socket: a connection that dies, and a network that passes none."""

import re

from playwright.sync_api import expect

from tests.slow.web.relay import Relay
from tests.support.client import ok

WAKE_AFTER_A_MINUTE = """() => {
  const [{ now }, { close }] = [Date, WebSocket.prototype];
  let isClosed = false;
  Date.now = () => now() + 60_000;
  WebSocket.prototype.close = function () { isClosed = true; close.call(this); };
  document.dispatchEvent(new Event("visibilitychange"));
  [Date.now, WebSocket.prototype.close] = [now, close];
  return isClosed;
}"""


def shuffles(user):
    return user.find(".log li", has_text="shuffles")


def test_a_dead_connection_is_noticed_and_nothing_is_lost_or_doubled(new_user, client):
    table = client.open("dedo_cagado")
    rival, user = table.join("rival", seat=1), new_user()
    relay = Relay(user)
    user.page.clock.install()
    user.join(table.id)

    def rival_shuffles(count):
        ok(rival.act({"type": "shuffle"}))
        expect(shuffles(user)).to_have_count(count)

    rival_shuffles(1)
    seen = table.view()["seq"]
    relay.before_command = lambda _: relay.go_deaf()
    with user.page.expect_request("**/actions*") as repeated:
        user.press("Shuffle")
        relay.wait_until(lambda: "done" in relay.lost)
        user.page.clock.fast_forward(10_000)
    (command,), headers = relay.commands, repeated.value.headers
    assert headers["idempotency-key"] == command["key"]
    assert headers["tapete-signature"] == command["signature"]
    expect(shuffles(user)).to_have_count(2)
    # Only the new socket can bring this. One that died unheard would send the page to the stream.
    rival_shuffles(3)
    assert relay.hellos[-1]["after"] == seen
    relay.wait_until(lambda: len(user.kept(table.id)["receipts"]) == 2)

    relay.go_deaf()
    user.page.clock.fast_forward(25_000)
    rival_shuffles(4)
    relay.go_deaf()
    assert user.page.evaluate(WAKE_AFTER_A_MINUTE)
    rival_shuffles(5)
    assert [move["seat"] for move in table.moves()[-5:]] == [1, 0, 1, 1, 1]


def test_the_page_uses_the_stream_only_until_a_socket_can_be_opened(new_user, client):
    table = client.open("dedo_cagado")
    rival = table.join("rival", seat=1)
    relay = Relay(user := new_user(), is_refusing=True)
    with user.page.expect_request(stream := re.compile("/stream")):
        user.join(table.id)
    user.press("Shuffle")
    expect(shuffles(user)).to_have_count(1)

    with user.page.expect_event("requestfailed", lambda request: stream.search(request.url)):
        relay.is_refusing = False
    relay.wait_until(lambda: any("after" in hello for hello in relay.hellos))
    ok(rival.act({"type": "shuffle"}))
    expect(shuffles(user)).to_have_count(2)
