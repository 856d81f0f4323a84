"""A club's arbiter on a phone, with no token to type."""

from playwright.sync_api import expect

from tests.quick.database.circle import TERMS, ask
from tests.quick.database.club import DISPUTE, Member
from tests.slow.web.axe import serious_faults
from tests.slow.web.layout import PHONE
from tests.support.client import Table, ok

SIGN_IN = "async (player) => (await import('/static/js/storage.js')).savePlayer(player)"


def test_an_arbiter_looks_closes_and_rules_and_the_players_audit_names_it(new_user, client):
    players = [ok(client.post("/v1/players", json={"name": n})) for n in ("Olga", "Ana", "Beto")]
    olga, ana, beto = (Member(client, **each) for each in players)
    club = ok(ask(olga, "POST", "/clubs", {"name": "El Progreso"}))
    for each in (ana, beto):
        ok(ask(each, "POST", f"/clubs/{club['id']}/members", {"invitation": club["invitation"]}))
    terms = TERMS | {"club": club["id"], "private": True}
    table = Table(client, ok(ask(beto, "POST", "/tables", terms))["id"])
    judge, user = new_user(viewport=PHONE), new_user()
    for browser, each in ((judge, olga), (user, ana)):
        saved = {"id": each.id, "name": each.name, "token": each.token}
        browser.visit("/#/referee").page.evaluate(SIGN_IN, saved)
    rival = beto.join(table)
    user.join(table.id, name=None).cards()
    ok(rival.post("/disputes", DISPUTE))

    case = judge.visit(f"/#/operator?club={club['id']}").find(f"[data-key='{table.id}-1']")
    expect(case).to_contain_text(DISPUTE["reason"])
    case.get_by_role("button", name="Look at").click()
    expect(user.find(".log")).to_contain_text("Olga (arbiter) looked at the cards of round 1")
    assert serious_faults(judge, ".look") == []
    judge.press("End the game")
    judge.press("End it, for good")
    expect(user.find(".log")).to_contain_text("Olga (arbiter) closes the table")
    case.locator("[name=ruling]").select_option(label="Uphold. The game is awarded to Ana")
    case.locator("[name=note]").fill("Beto walked out")
    case.get_by_role("button", name="Rule").click()
    expect(case).to_have_count(0)
    expect(user.find(".news")).to_contain_text("Olga (arbiter) ruled: Beto walked out")

    user.visit(f"/#/audit/{table.id}")
    expect(user.find(".account li")).to_contain_text(
        ["Olga (arbiter): ", "Olga (arbiter) looked", "Olga (arbiter) closed the table"]
    )
    expect(user.find("main")).to_contain_text("The case file has every dispute")
