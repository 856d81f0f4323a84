"""Disputing a round, ruling on it, and the referee."""

import re

from playwright.sync_api import expect

from tests.slow.web.browser_user import ADMIN_TOKEN, ESCAPE, operator
from tests.slow.web.layout import PHONE
from tests.support.client import ok


def test_a_dispute_goes_from_a_phone_to_the_operator_and_the_ruling_comes_back(
    new_user, friend, client
):
    table = client.open("truco", options={"target": 30}, turn_seconds=600)
    rival = table.join("Beto", seat=1)
    user = new_user(viewport=PHONE).join(table.id, "Ana")
    hand = user.cards()
    if table.view()["to_act"] == [0]:
        user.find("[data-key=fold]").click()
    else:
        ok(rival.act({"type": "fold"}))
    with user.hurrying(ESCAPE):
        expect(user.find(".bar h1")).to_contain_text("Round 2")
    user.from_menu("Dispute")
    expect(user.find("[name=round] :checked")).to_have_text("Round 1")
    expect(user.find("[name=round]")).to_contain_text("Round 2 (just dealt)")
    expect(user.find("dialog .main")).to_be_in_viewport(ratio=1)
    user.find("[name=reason]").fill("Nobody folded")
    user.find("[name=pause]").check()
    user.press("Send the dispute")
    expect(user.find(".clock")).to_have_text("clock stopped")
    user.from_menu("Dispute")
    expect(user.find("[name=reason]")).to_be_visible()
    expect(user.find("[name=pause]")).to_have_count(0)
    user.page.keyboard.press("Escape")
    listing = user.another_tab().visit(f"/#/audit/{table.id}")

    judge = friend.visit("/#/operator")
    judge.find("[name=token]").fill("a guess")
    judge.press("Enter")
    expect(judge.find("#refusal")).to_contain_text("not the operator's token")
    judge.expect_refusal(401, "/admin/disputes")
    judge.find("[name=token]").fill(ADMIN_TOKEN)
    judge.press("Enter")
    case = judge.find(f"[data-key='{table.id}-1']")
    expect(case).to_contain_text("Nobody folded")
    expect(case.locator(".progress")).to_contain_text("clock stopped until")
    case.get_by_role("button", name="Look at").click()
    expect(case.locator(".look li").first).to_have_text(re.compile("(Ana|Beto) folds"))
    assert judge.cards(".look")[:3] == hand
    case.locator("[name=ruling]").select_option(label="Uphold. The game is awarded to Ana")
    case.locator("[name=note]").fill("As she says")
    case.get_by_role("button", name="Rule").click()
    expect(case).to_have_count(0)

    expect(user.find(".news")).to_have_text("By the operator's ruling: As she says")
    expect(user.find(".ending")).to_have_text("You win!")
    expect(listing.find(".dispute")).to_contain_text("The game is awarded to Ana")
    expect(listing.find(".look")).to_contain_text("Round 1")
    (dispute,) = ok(table.get("/disputes"))["disputes"]
    assert (dispute["round"], len(dispute["receipts"])) == (1, 1)


def test_a_table_and_a_replay_that_are_open_come_to_show_only_the_ruled_result(
    user, friend, client
):
    table = client.open("truco", turn_seconds=600)
    rival = table.join("Beto", seat=1)
    user.join(table.id, "Ana")
    ok(rival.post("/resignation"))
    ok(rival.post("/rematch"))
    expect(user.find(".ending")).to_have_text("You win!")
    expect(user.find(".log .result")).to_contain_text("Ana")
    friend.visit(f"/#/replay/{table.id}?at=99")
    expect(friend.find(".news")).to_contain_text("Ana")
    ok(rival.post("/disputes", {"round": 1, "reason": "A slip of the finger"}))
    ruling = {"outcome": "upheld", "note": "So it was", "remedy": {"type": "award", "side": 1}}
    operator(client, "POST", f"tables/{table.id}/disputes/1/ruling", ruling)
    why = "By the operator's ruling: So it was"
    for each in (user, friend):
        expect(each.find(".ending")).to_have_text("Won by Beto")
        expect(each.find(".news .ruling")).to_have_text(why)
        expect(each.find(".news")).not_to_contain_text("Ana")
    expect(user.find(".log .result")).to_have_text(f"Won by Beto. {why}")


def test_the_referee_judges_a_round_typed_in_players_words(new_user):
    def judged(hands, moves):
        user.find("[name=hands]").fill(hands)
        user.find("[name=moves]").fill(moves)
        user.press("Contar")
        return expect(user.find("main [role=status]"))

    user = new_user(locale="es-AR")
    user.visit("/#/referee")
    hands = "Ana: as de espadas, 7 de oros y 4 de copas\r\n\n Beto : ? ? ?\n"
    calls = "Ana: ¡Truco!\nBeto: quiero retruco\n\nAna: no quiero"
    judged(hands, calls).to_contain_text("La mano ha terminado.")
    expect(user.find(".totals")).to_have_text("Ana: 0 · Beto: 2")
    user.find("summary").click()
    user.find("[name=scores]").fill("10-28")
    judged(hands, calls).to_contain_text("La partida ha terminado.")
    judged(hands, "Ana: truco\n\nAna: retruco").to_contain_text(
        "La jugada 2, «Ana: retruco», no vale"
    )
    judged(hands, "Ana: envido\nBeto: quiero").to_contain_text("una carta que nadie vio")
    user.expect_refusal(422, "/referee")

    user.find("[name=scores]").fill("")
    user.find("[name=game]").select_option("brisca")
    user.find("[name=trump]").fill("sota de oros")
    judged("12c 5e 4b\n6c 1e 2o", "1: rey de copas").to_contain_text("Le toca a 2.")
    judged("", "Eva: 4 de copas\nLuis: rey de copas").to_contain_text("Le toca a Luis.")

    user.find("[name=game]").select_option("truco")
    user.page.reload()
    expect(user.find("[name=moves]")).to_have_value("Eva: 4 de copas\nLuis: rey de copas")
    user.find("[name=game]").select_option("brisca")
    expect(user.find("[name=trump]")).to_have_value("sota de oros")
