"""Running axe on every screen."""

from playwright.sync_api import expect

from tests import ROOT
from tests.slow.web.browser_user import ADMIN_TOKEN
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


def faults_on_every_screen(user, client):
    faults = []

    def check(shown, address=None):
        if address:
            user.visit(address)
        faults.extend(f"{shown} {each}" for each in serious_faults(user, shown))

    played = client.start("escoba")
    played.play_out()
    check(".search .tables", "/#/")
    user.start("truco", players=["friend"] * 3)
    check(".lobby")
    for game in ("escoba", "dedo_cagado", "brisca", "truco"):
        table = client.open(game, rules="traditional")
        rival = table.join("rival", seat=1)
        user.join(table.id)
        check(".ring")
    for place, shown in ((1, "[name=sheet]"), (-1, ".menu"), (-1, ".pictures")):
        user.find(".bar button").nth(place).click()
        if shown == ".pictures":
            user.find("dialog .open-help").click()
        check(f"dialog {shown}")
        user.page.keyboard.press("Escape")
    user.expect_refusal(409, "/rounds/1/sheet")
    ok(rival.post("/disputes", {"round": 1, "reason": "Why?"}))
    ok(rival.post("/resignation"))
    check(".ending")
    user.open_replay(played.id, "?at=999")
    check(".sheet")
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
    return faults
