"""axe on every screen."""

import pytest
from playwright.sync_api import expect

from tests import ROOT
from tests.slow.web.browser_user import ADMIN_TOKEN
from tests.slow.web.layout import SIZES
from tests.support.client import ok

AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
SERIOUS = """async () => (await axe.run({ preload: false })).violations
  .filter(({ impact }) => impact === "serious" || impact === "critical")
  .map(({ id, nodes }) => `${id}: ${nodes[0].html}`)"""


def serious_faults(user, shown):
    expect(user.find(shown).first).to_be_visible()
    if not user.page.evaluate("'axe' in window"):
        user.page.evaluate(AXE.read_text())
    return user.page.evaluate(SERIOUS)


@pytest.mark.parametrize(("size", "locale"), [(SIZES[0], "es-ES"), (SIZES[-1], "en-GB")])
def test_axe_finds_nothing_serious(new_user, client, size, locale):
    user = new_user(viewport={"width": size[0], "height": size[1]}, locale=locale)
    faults = []

    def check(shown, address=None):
        if address:
            user.page.goto(address)
        faults.extend(f"{shown} {each}" for each in serious_faults(user, shown))

    check(".search .tables", "/")
    user.start("truco", players=["friend"] * 3)
    check(".lobby")
    for game in ("escoba", "dedo_cagado", "brisca", "truco"):
        table = client.open(game, rules="traditional")
        rival = table.join("rival", seat=1)
        user.join(table.id)
        check(".ring")
    for place, shown in ((0, ".pictures"), (1, "[name=sheet]"), (3, ".menu")):
        user.find(".bar button").nth(place).click()
        check(f"dialog {shown}")
        user.page.keyboard.press("Escape")
    ok(rival.post("/disputes", {"round": 1, "reason": "Why?"}))
    rival.post("/resignation")
    check(".ending")
    played = client.start("escoba")
    played.play_out()
    check(".sheet", f"/#/replay/{played.id}?at=999")
    check(".server", f"/#/audit/{table.id}")
    check(".drop", "/#/audit")
    check(".referee form", "/#/referee")
    check("[name=token]", "/#/operator")
    user.find("[name=token]").fill(ADMIN_TOKEN)
    user.find("[name=token]").press("Enter")
    check(".dispute")
    check(".leaderboard", "/#/me")
    user.become_a_player("Axel")
    check(".leaderboard")
    assert faults == []
    user.ignore_failed_requests()  # The round that has no sheet yet.

    user.page.evaluate("document.querySelector('main').append(document.createElement('button'))")
    assert serious_faults(user, "main") == ["button-name: <button></button>"]
