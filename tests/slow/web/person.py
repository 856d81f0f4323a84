"""Input at a person's speed, which the page's guard against stray taps judges as it comes."""

import json
import time

from playwright.sync_api import expect

from tests.slow.web.layout import PHONE

QUICK_SECONDS = 0.15
# Long enough for a tap to be neither a second one nor on a control that has just moved.
PAUSE_SECONDS = 0.6
DRAWN = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
DELAY_COMMANDS = """ms => {
  const { send } = WebSocket.prototype;
  WebSocket.prototype.send = function (text) { setTimeout(() => send.call(this, text), ms); };
}"""
KEYS = {"Enter": ("\r", 13), "Space": (" ", 32)}


class Person:
    """Each input bears the time at which it was meant, so a slow machine stretches no gap."""

    def __init__(self, new_user, *, touch=True, **context):
        self.user = new_user(viewport=PHONE, has_touch=touch, **context)
        self.page, self.find, self._touch = self.user.page, self.user.find, touch
        self.page.add_init_script("delete UIEvent.prototype.timeStamp")
        self._send = self.user.context.new_cdp_session(self.page).send

    def sit(self, table):
        self.user.visit(f"/#/table/{table.id}")
        self.tap(self.find(".lobby [name=seat]").first)
        expect(self.find(".hand")).to_be_visible()
        return self

    def take_over(self, player):
        """Opens the page at a seat that was taken through the API."""
        seat = json.dumps({"table": player.id, "token": player.token})
        self.page.add_init_script(f"localStorage['tapete.seat.{player.id}'] ??= '{seat}'")
        self.user.visit(f"/#/table/{player.id}")
        expect(self.find(".hand")).to_be_visible()
        return self

    def delay_commands(self, ms):
        self.page.evaluate(DELAY_COMMANDS, ms)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def look_at(self, control):
        control.scroll_into_view_if_needed()
        self.page.evaluate(DRAWN)
        self.page.wait_for_timeout(PAUSE_SECONDS * 1000)

    def tap(self, *controls, gap=QUICK_SECONDS):
        """All are aimed at before the first is tapped. One named twice gets a double tap."""
        self.look_at(controls[0])
        self.tap_at([centre(each) for each in controls], gap)

    def tap_at(self, points, gap=QUICK_SECONDS, start=None):
        for point, at in self._paced(points, gap, start):
            if self._touch:
                for kind, touches in (("touchStart", [point]), ("touchEnd", [])):
                    event = {"type": kind, "touchPoints": touches, "timestamp": at}
                    self._send("Input.dispatchTouchEvent", event)
            else:
                for kind in ("mousePressed", "mouseReleased"):
                    event = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at}
                    self._send("Input.dispatchMouseEvent", event | point)

    def press_twice(self, control, key, *, held=False):
        control.focus()
        self.look_at(control)
        text, number = KEYS[key]
        name = {"key": text if key == "Space" else key, "windowsVirtualKeyCode": number}
        # A held key begins to repeat later than a double tap's second comes.
        for is_second, at in self._paced([False, True], PAUSE_SECONDS if held else QUICK_SECONDS):
            down = {"type": "keyDown", "text": text, "autoRepeat": held and is_second}
            self._send("Input.dispatchKeyEvent", name | down | {"timestamp": at})
            if is_second or not held:
                self._send("Input.dispatchKeyEvent", name | {"type": "keyUp", "timestamp": at})

    def _paced(self, inputs, gap, start=None):
        start = start or time.time()
        for number, each in enumerate(inputs):
            at = start + number * gap
            self.page.wait_for_timeout(max(0, at - time.time()) * 1000)
            yield each, at


def centre(control):
    box = control.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def actions_of(table, seat=0):
    return [move["action"] for move in table.moves() if move["seat"] == seat]
