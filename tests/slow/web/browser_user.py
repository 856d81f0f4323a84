"""A user of the web page, who reads only what it shows and plays by clicking."""

import json
import re
import time
from itertools import combinations

from playwright.sync_api import expect

from tests.support.client import Viewer, ok

ADMIN_TOKEN = "the-operators-token-for-the-page"
TIMEOUT_MS = 30_000
GAME_SECONDS = 150
PLAYABLE = ".offered .card, .felt:not(:has(.offered)) .hand [aria-disabled=false]"
SEATED = ".hand, .lobby [role=status]"
ESCOBA_VALUES = {10: 8, 11: 9, 12: 10}


class BrowserUser:
    def __init__(self, context, errors=None):
        self.context = context
        self.page = context.new_page()
        self.errors = [] if errors is None else errors
        self.questions = []
        self.page.on("dialog", self._agree)
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("console", self._on_console)
        self.find = self.page.locator

    @classmethod
    def in_a_new_profile(cls, browser, url, **options):
        defaults = {"locale": "en-GB", "reduced_motion": "reduce", "base_url": url}
        defaults["permissions"] = ["clipboard-read", "clipboard-write"]
        context = browser.new_context(**defaults | options)
        context.set_default_timeout(TIMEOUT_MS)
        return cls(context)

    def another_tab(self):
        return BrowserUser(self.context, self.errors)

    def _agree(self, question):
        self.questions.append(question.message)
        question.accept()

    def _on_console(self, message):
        url = message.location["url"]
        if message.type == "error" and not ("404" in message.text and url.endswith("/review")):
            self.errors.append(f"{message.text} {url}")

    def ignore_failed_requests(self, pattern=""):
        """Chromium itself logs each refusal and outage, with its status and its URL."""
        failed = re.compile(f"Failed to load resource.*{pattern}")
        self.errors[:] = [each for each in self.errors if not failed.search(each)]

    @property
    def table_id(self):
        return re.search(r"#/\w+/(\w+)", self.page.url)[1]

    def seat(self, client):
        """The API as this user's seat sees it."""
        saved = self.page.evaluate("id => localStorage[`tapete.seat.${id}`]", self.table_id)
        return Viewer(client, self.table_id, json.loads(saved)["token"])

    def press(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()

    def from_menu(self, name, role="button"):
        self.find(".bar button").last.click()
        self.find("dialog").get_by_role(role, name=name, exact=True).click()

    def copied(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def become_a_player(self, name):
        self.page.goto("/#/me")
        self.find("[name=name]").fill(name)
        self.find("main button.main").click()
        expect(self.find("h1")).to_have_text(name)
        return self

    def start(self, game, *, name="guest", rules="house", players=("basic",), **fields):
        """Opens a table from the home screen. A player has no `name` to type."""
        self.page.goto("/")
        self.find(f"[name=game][value={game}]").check()
        self.find(f"[name=rules][value={rules}]").check()
        if name:
            self.find(".new-table [name=name]").fill(name)
        self.find("[name=seats]").select_option(str(len(players) + 1))
        for seat, player in enumerate(players, 1):
            self.find(f"[name=seat-{seat}]").select_option(player)
        self.find(".new-table summary").click()
        for field, value in ({"pace": "0.1"} | fields).items():
            control = self.find(f"[name='{field}'], [name='{game}.{field}']")
            (control.fill if isinstance(value, int) else control.select_option)(str(value))
        self.find(".new-table button.main").click()
        expect(self.find(SEATED)).to_be_visible()
        return self

    def join(self, table_id, name="guest"):
        return self.accept(f"/#/table/{table_id}", name)

    def accept(self, link, name="guest", seat=None):
        self.page.goto(link)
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
        expect(self.find(".turn.yours")).to_be_visible()
        return self

    @property
    def has_ended(self):
        return self.find(".ending").is_visible()

    def step(self):
        """Make a move if there is one to make, and otherwise end the page's pause."""
        if not self.find(".turn.yours").is_visible():
            self.page.keyboard.press("Escape")
            self.page.wait_for_timeout(30)
        else:
            self.move()

    def move(self):
        """A bot's discard may end the game at any moment, and take the move away."""
        if self.find(".sum").is_visible():
            self._make_fifteen_or_lay()
        elif (cards := self.find(PLAYABLE)).count():
            cards.or_(self.find("h2.ending")).first.click()
        else:
            # In one step, since the end of the game puts Rematch in this place.
            button = self.find(".felt:not(:has(.ending)) .controls .main")
            button.evaluate_all("all => all[0]?.click()")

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


def play_out(*users):
    deadline = time.monotonic() + GAME_SECONDS
    while playing := [user for user in users if not user.has_ended]:
        assert time.monotonic() < deadline, playing[0].find(".felt").inner_text()
        for user in playing:
            user.step()


def operator(client, method, path, body=None):
    headers = {"Authorization": f"Bearer {ADMIN_TOKEN}"}
    return ok(client.request(method, f"/v1/admin/{path}", json=body, headers=headers))
