"""A browser's own `EventSource`, with the code of docs/client/README.md."""

import re

from tests import ROOT

MANUAL = ROOT / "docs/client/README.md"
(FOLLOW,) = re.findall(r"```js\n(.*?)```", MANUAL.read_text(), re.DOTALL)
PLAY = """async ([table, token]) => {
  %s
  const views = [];
  const source = await follow(table, token, (view) => {
    const isNew = view.seq !== views.at(-1)?.seq;
    views.push(view);
    if (!isNew || !view.legal.length) return;
    const headers = { Authorization: `Bearer ${token}` };
    const body = JSON.stringify(view.legal[0]);
    fetch(`${table}/actions?turn=${view.turn}`, { method: "POST", headers, body });
  });
  await new Promise((resolve, reject) => {
    source.onerror = () => source.readyState === EventSource.CLOSED && resolve();
    setTimeout(() => reject(new Error("The stream is still open")), 90_000);
  });
  return views;
}"""


def test_event_source_plays_a_seat_with_a_ticket_and_stops_by_itself(new_user, client, server):
    user = new_user().leave_the_screen()
    table = client.start("truco", bots=[1])
    statuses = []
    user.page.on("response", lambda got: "/stream" in got.url and statuses.append(got.status))
    views = user.page.evaluate(PLAY % FOLLOW, [table.path, table.players[0].token])

    assert {view["seat"] for view in views} == {0}
    assert views[-1] == table.players[0].view()
    assert views[-1]["ending"] == "played_out"
    assert "seat" in {move["actor"] for move in table.moves()}
    assert statuses == [200, 204]
    assert "ticket=" not in server.log()
