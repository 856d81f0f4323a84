"""A user of the web page, who reads only what it shows and plays by clicking."""

import json
import re
from contextlib import contextmanager
from itertools import combinations
from pathlib import Path

from playwright.sync_api import expect

from tests.support.client import ENDED, Viewer, ok
from tests.support.roles import ADMIN_TOKEN
from tests.support.servers import wait_until

TIMEOUT_MS = 60_000
DESKTOP = {"width": 1280, "height": 720}
PLAYABLE = ".offered .card, .felt:not(:has(.offered)) .hand [aria-disabled=false]"
SEATED = ".hand, .lobby [role=status]"
ESCOBA_VALUES = {10: 8, 11: 9, 12: 10}
VISIT = """hash => new Promise((done) => {
  addEventListener("hashchange", () => done(), { once: true });
  if (location.hash === hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = hash;
})"""
# A user has played before and keeps the sounds off, unless it `is_newcomer`.
AS_A_REGULAR = """localStorage["tapete.preferences"] ??=
  JSON.stringify({ guided: [], level: "expert", sounds: false })"""
TAP = "document.querySelector('.felt')?.click()"
ESCAPE = "dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape' }))"


def script(name):
    """The function in a file of this folder, as an expression."""
    return Path(__file__).with_name(name).read_text().rstrip(";\n")


class BrowserUser:
    def __init__(self, context, seeds, errors):
        self.context = context
        self.seeds = seeds
        self.errors = errors
        self.questions = []
        self.page = context.new_page()
        self.page.add_init_script(f"({script('seeded_entropy.js')})('{seeds.getrandbits(128)}')")
        self.page.add_init_script(f"({script('unhurried.js')})()")
        self.page.on("dialog", self._agree)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._on_console)
        self.find = self.page.locator

    @classmethod
    def in_a_new_profile(cls, browser, url, seeds, *, is_newcomer=False, **options):
        defaults = {"locale": "en-GB", "reduced_motion": "reduce", "viewport": DESKTOP}
        defaults["permissions"] = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(base_url=url, **defaults | options)
        context.set_default_timeout(TIMEOUT_MS)
        if not is_newcomer:
            context.add_init_script(f"try {{ {AS_A_REGULAR} }} catch {{}}")
        return cls(context, seeds, [])

    def another_tab(self):
        return BrowserUser(self.context, self.seeds, self.errors)

    def without_sockets(self):
        """Call it before a page loads. Every tab then falls back on the stream."""
        self.context.add_init_script("delete window.WebSocket")
        return self

    def start_afresh(self, seeds):
        self.leave_the_screen()
        forget = (
            f"seed => {{ localStorage.clear(); {AS_A_REGULAR}; sessionStorage.entropy = seed }}"
        )
        self.page.evaluate(forget, str(seeds.getrandbits(128)))
        if self.page.viewport_size != DESKTOP:
            self.page.set_viewport_size(DESKTOP)
        self.errors.clear()
        self.questions.clear()

    def _agree(self, question):
        self.questions.append(question.message)
        question.accept()

    def _on_console(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} {message.location['url']}")

    def expect_error(self, pattern):
        """Waits for one such error in the console, and takes it off those that fail the test."""
        while not (found := [each for each in self.errors if re.search(pattern, each)]):
            self.page.wait_for_event("console")
        self.errors.remove(found[0])

    def expect_refusal(self, status, path):
        """Chromium itself logs each refused request, with its status and its URL."""
        self.expect_error(rf"status of {status} .*{path}(\?|$)")

    def expect_outage(self, cause):
        """The page tries for as long as an outage lasts, so it fails once or more."""
        self.expect_error(cause)
        self.errors[:] = [each for each in self.errors if not re.search(cause, each)]

    def visit(self, link):
        """Loads the page only the first time. The screen before is gone when this returns."""
        if self.page.url == "about:blank" or "#" not in link:
            self.page.goto(link)
        else:
            self.page.evaluate(VISIT, link[link.index("#") :])
        return self

    def leave_the_screen(self):
        """For one that makes no requests."""
        return self.visit("/#/audit")

    def open_replay(self, table_id, query=""):
        """Of an ended game that nobody has had reviewed, which the page learns from a 404."""
        self.visit(f"/#/replay/{table_id}{query}").expect_refusal(404, "/review")

    @contextmanager
    def timers_stopped(self):
        """No pause that begins here ends by itself, and no request is tried again."""
        self.page.evaluate("() => { window.setTimer = setTimeout; setTimeout = () => 0; }")
        try:
            yield
        finally:
            self.page.evaluate("() => { setTimeout = window.setTimer; }")

    @contextmanager
    def hurrying(self, gesture=TAP):
        """Ends the pauses between moves. `ESCAPE` also ends the one on a score sheet."""
        timer = self.page.evaluate(f"setInterval(() => {gesture}, 20)")
        try:
            yield
        finally:
            self.page.evaluate("timer => clearInterval(timer)", timer)

    @property
    def table_id(self):
        return re.search(r"#/\w+/(\w+)", self.page.url)[1]

    def seat(self, client):
        """The API as this user's seat sees it."""
        saved = self.page.evaluate("id => localStorage[`tapete.seat.${id}`]", self.table_id)
        return Viewer(client, self.table_id, json.loads(saved)["token"])

    def kept(self, table_id):
        """The seat, receipts, notices and disputes receipts that the page has stored."""
        read = "async id => (await import('/static/js/storage.js')).keptEvidence(id)"
        return self.page.evaluate(read, table_id)

    def shuffle(self, table):
        """At a table of Dedo Cagado. The receipt is stored when this returns."""
        seq = table.view()["seq"]
        self.visit(f"/#/table/{table.id}").press("Shuffle")
        wait_until(
            lambda: any(
                each["seq"] > seq and each["sent"] == {"type": "shuffle"}
                for each in self.kept(table.id)["receipts"]
            )
        )

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()

    def from_menu(self, name, role="button"):
        self.find(".bar button").last.click()
        self.find("dialog").get_by_role(role, name=name, exact=True).click()

    def copied(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def become_a_player(self, name):
        self.visit("/#/me")
        self.find("[name=name]").fill(name)
        self.find("main button.main").click()
        self.save_recovery_code()
        expect(self.find("h1")).to_have_text(name)
        return self

    def save_recovery_code(self):
        self.recovery_code = self.find(".save-code .code").inner_text()
        self.find(".save-code [name=saved]").check()
        self.find(".save-code button.main").click()

    def start(self, game, *, name="guest", rules="house", players=("basic",), **fields):
        """Opens a table from the home screen. A player has no `name` to type."""
        self.visit("/#/")
        self.find(f"[name=game][value={game}]").check()
        self.find(f"[name=rules][value={rules}]").check()
        if name:
            self.find(".new-table [name=name]").fill(name)
        self.find("[name=seats]").select_option(str(len(players) + 1))
        self.find(".new-table summary").click()
        for seat, player in enumerate(players, 1):
            self.find(f"[name=seat-{seat}]").select_option(player)
        for field, value in ({"pace": "0.1"} | fields).items():
            control = self.find(f"[name='{field}'], [name='{game}.{field}']")
            (control.fill if isinstance(value, int) else control.select_option)(str(value))
        self.find(f"[name=company][value={'friends' if 'friend' in players else 'bot'}]").click()
        expect(self.find(SEATED)).to_be_visible()
        return self

    def join(self, table_id, name="guest"):
        return self.accept(f"/#/table/{table_id}", name)

    def accept(self, link, name="guest", seat=None):
        self.visit(link)
        if name:
            self.find(".lobby [name=name]").fill(name)
        self.find(".lobby [name=seat]" + f"[value='{seat}']" * (seat is not None)).first.click()
        expect(self.find(SEATED)).to_be_visible()
        return self

    @property
    def invitation(self):
        return self.find(".lobby [readonly]").input_value()

    def cards(self, place=".hand"):
        return self.find(f"{place} .card").evaluate_all("all => all.map(each => each.dataset.key)")

    def card(self, code):
        return self.find(f".felt .card[data-key='{code}']")

    def wait_for_turn(self):
        with self.hurrying(ESCAPE):
            expect(self.find(".turn.yours")).to_be_visible()
        return self

    def move(self):
        """The page must be showing this user's turn."""
        if self.find(".sum").is_visible():
            self._make_fifteen_or_lay()
        elif (cards := self.find(PLAYABLE)).count():
            cards.first.click()
        else:
            self.find(".controls .main").first.click()

    def _make_fifteen_or_lay(self):
        for code in self.capture() or self.cards()[:1]:
            self.card(code).click()
        self.find(".controls .play").click()

    def capture(self):
        """An Escoba card from the hand, followed by those that make 15 with it; or None."""
        hand, table = self.cards(), self.cards(".spread")
        takes = (take for size in range(1, len(table) + 1) for take in combinations(table, size))
        plays = ((card, *take) for take in takes for card in hand)
        return next((play for play in plays if sum(map(_value, play)) == 15), None)


def _value(code):
    return ESCOBA_VALUES.get(int(code[:-1]), int(code[:-1]))


def play_out(table, *users):
    """The users are in seat order, and any other seat has a bot that acts only on its turn."""

    def due(view):
        return [user for seat, user in enumerate(users) if seat in view["to_act"]]

    while waited_for := due(view := table.wait_for(lambda it: it["status"] in ENDED or due(it))):
        waited_for[0].wait_for_turn().move()
        table.wait_for(lambda later: later["seq"] > view["seq"])
    for user in users:
        with user.hurrying(ESCAPE):
            expect(user.find(".ending")).to_be_visible()


def operator(client, method, path, body=None):
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    return ok(client.request(method, f"/v1/admin/{path}", json=body, headers=headers))
