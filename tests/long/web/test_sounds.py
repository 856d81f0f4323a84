"""The sounds of a turn and a call."""

import json

from playwright.sync_api import expect

from tests.support.client import ok

LISTEN = """window.notes = [];
const { start } = OscillatorNode.prototype;
OscillatorNode.prototype.start = function (when) {
  notes.push(this.frequency.value);
  start.call(this, when);
};
const { resume } = AudioContext.prototype;
AudioContext.prototype.resume = function () {
  return resume.call(this).then(() => (window.isAwake = true));
};"""
# Locks are given in the order of asking, so the page's own has been answered by then.
HEARD = "navigator.locks.request('test', () => {}).then(() => notes.splice(0))"
TURN, CALL = [659, 880], [392, 392, 523]


def test_a_turn_and_a_call_sound_once_in_two_tabs_and_only_as_they_happen(new_user, client):
    table = client.start("truco", rules="traditional", options={"target": 30})
    rival = table.on_turn()
    own = table.players[1 - rival.seat]
    seat = json.dumps({"table": table.id, "token": own.token})
    user = new_user(is_newcomer=True)
    user.context.add_init_script(f"{LISTEN} localStorage['tapete.seat.{table.id}'] ??= '{seat}'")
    tabs = [user, user.another_tab()]
    for tab in tabs:
        tab.visit(f"/#/table/{table.id}").find(".bar h1").click()
        tab.page.wait_for_function("() => window.isAwake")

    def heard_by(prompt):
        for tab in tabs:
            expect(tab.find(".turn.yours")).to_contain_text(prompt)
        return [note for tab in tabs for note in tab.page.evaluate(HEARD)]

    ok(rival.act({"type": "call", "call": "envido"}))
    assert heard_by("Envido") == CALL
    ok(own.act({"type": "decline"}))
    rival.move(lambda legal: next(each for each in legal if each["type"] == "play"))
    assert heard_by("Play or call") == TURN

    user.from_menu("Replay", "link")
    user.find(".transport [type=range]").press("End")
    expect(user.find(".trick .card")).to_be_visible()
    user.visit(f"/#/table/{table.id}")
    assert heard_by("Play or call") == []

    user.from_menu("Sounds", "checkbox")
    ok(own.act({"type": "call", "call": "truco"}))
    ok(rival.act({"type": "call", "call": "retruco"}))
    assert heard_by("Retruco") == []
    user.page.reload()
    user.press("Menu")
    expect(user.find("[name=sounds]")).not_to_be_checked()
