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
        rival.act({"type": "fold"})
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
    listing = user.another_tab().visit(f"/#/audit/{table.id}")

    judge = friend.visit("/#/operator")
    judge.find("[name=token]").fill("a guess")
    judge.press("Enter")
    expect(judge.find("#refusal")).to_contain_text("admin token")
    judge.expect_refusal(401, "/admin/disputes")
    judge.find("[name=token]").fill(ADMIN_TOKEN)
    judge.press("Enter")
    case = judge.find(f"[data-key='{table.id}-1']")
    expect(case).to_contain_text("Nobody folded")
    case.get_by_role("button", name="Look at").click()
    expect(case.locator(".look li").first).to_have_text(re.compile("(Ana|Beto) folds"))
    assert judge.cards(".look")[:3] == hand
    case.locator("[name=ruling]").select_option(label="Uphold. The game is awarded to Ana")
    case.locator("[name=note]").fill("As she says")
    case.get_by_role("button", name="Rule").click()
    expect(case).to_have_count(0)

    expect(user.find(".news .remark")).to_have_text(
        "The dispute by Ana of round 1 is upheld. As she says"
    )
    expect(user.find(".ending")).to_have_text("You win!")
    expect(listing.find(".dispute")).to_contain_text("The game is awarded to Ana")
    expect(listing.find(".look")).to_contain_text("Round 1")
    (dispute,) = ok(table.get("/disputes"))["disputes"]
    assert (dispute["round"], len(dispute["receipts"])) == (1, 1)


def test_a_rival_and_a_watcher_are_told_at_once_whether_they_stream_or_poll(new_user, client):
    table = client.open("truco")
    ana = table.join("Ana", seat=0)
    polling = new_user().join(table.id, "Beto")
    streaming = polling.another_tab().visit(f"/#/table/{table.id}")
    watcher = new_user(locale="es-AR").visit(f"/#/table/{table.id}")
    for each in (streaming, watcher):
        expect(each.find(".felt")).to_be_visible()

    def all_read(english, spanish):
        for each, sentence in ((polling, english), (streaming, english), (watcher, spanish)):
            expect(each.find(".news .remark")).to_have_text(sentence)

    ok(ana.post("/disputes", {"round": 1, "reason": "I hold the 1e"}))
    all_read(
        "Ana disputes round 1: the audit finds no fault",
        "Ana reclama la mano 1: la auditoría no halla fallos",
    )
    operator(client, "POST", f"tables/{table.id}/looks")
    all_read("The operator looked at all the cards", "El operador miró todas las cartas")
    polling.page.reload()
    for each in (polling, streaming, watcher):
        expect(each.find(".log .remark")).to_have_count(3)


def test_an_ended_table_that_is_open_learns_that_it_was_annulled(user, client):
    table = client.open("truco")
    rival = table.join("Beto", seat=1)
    user.join(table.id)
    rival.post("/resignation")
    expect(user.find(".ending")).to_have_text("You win!")
    ok(rival.post("/disputes", {"round": 1, "reason": "A slip of the finger"}))
    ruling = {"outcome": "upheld", "note": "So it was", "remedy": {"type": "annul"}}
    operator(client, "POST", f"tables/{table.id}/disputes/1/ruling", ruling)
    expect(user.find(".ending")).to_have_text("The game was annulled")
    expect(user.find(".news .remark")).to_contain_text("upheld. So it was")


def test_the_referee_judges_a_round_typed_in_players_words(new_user):
    def judged(hands, moves):
        user.find("[name=hands]").fill(hands)
        user.find("[name=moves]").fill(moves)
        user.press("Arbitrar")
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
