"""Disputing a round, ruling on it, and the referee."""

import re

import pytest
from playwright.sync_api import expect

from domain.games import GAMES
from tests.quick.database.club import hosted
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


def test_a_rival_whose_tab_polls_and_a_watcher_with_a_socket_are_told_at_once(
    new_user, friend, client
):
    table = client.open("truco")
    ana = table.join("Ana", seat=0)
    user = new_user().without_sockets()
    with user.page.expect_request(re.compile("/stream")):
        user.join(table.id, "Beto")
    user.page.evaluate("new BroadcastChannel('tapete.stream').postMessage('claimed')")
    expect(friend.visit(f"/#/table/{table.id}").find(".felt")).to_be_visible()

    def both_read(sentence):
        for each in (user, friend):
            expect(each.find(".news .remark")).to_have_text(sentence)

    with user.page.expect_request(re.compile("disputes/news")):
        ok(ana.post("/disputes", {"round": 1, "reason": "I hold the 1e"}))
    both_read("Ana disputes round 1: the audit finds no fault")
    operator(client, "POST", f"tables/{table.id}/looks")
    both_read("The operator looked at all the cards")
    friend.leave_the_screen().visit(f"/#/table/{table.id}")
    for each in (user, friend):
        expect(each.find(".log .remark")).to_have_count(3)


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


def test_the_operator_steps_through_the_hands_and_follows_a_link_to_a_private_table(friend, client):
    body = {"game": "escoba", "seats": 2, "private": True}
    table = hosted(client, ok(client.post("/v1/tables", json=body)))
    players = [table.join(name, table.invited.token) for name in ("Ana", "Beto")]
    held = []
    for _ in range(8):
        views = [each.view() for each in players]
        held.append([card for view in views for card in view["state"]["hand"]])
        mover = views[0]["to_act"][0]
        ok(players[mover].act(views[mover]["legal"][0]))
    ok(players[0].post("/disputes", {"round": 1, "reason": "He could have captured"}))

    judge = friend.visit("/#/operator")
    judge.find("[name=token]").fill(ADMIN_TOKEN)
    judge.press("Enter")
    key = f"[data-key='{table.id}-1']"
    case = judge.find(key)
    expect(case.locator(".disputed-table")).to_contain_text(
        re.compile("Round 1.*Ana: 0.*House rules")
    )
    case.get_by_role("button", name="Look at").click()
    case.locator("[name=move]").select_option("6")
    assert judge.cards(f"{key} [data-key=hands]") == held[6]
    case.get_by_role("button", name="Next").click()
    expect(case.locator("[name=move]")).to_have_value("7")
    assert judge.cards(f"{key} [data-key=hands]") == held[7]
    with judge.context.expect_page() as opened:
        case.get_by_role("link", name="To the table").click()
    expect(opened.value.locator(".turn")).to_contain_text("You are watching")
    opened.value.close()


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


@pytest.mark.parametrize("locale", ["en-GB", "es-AR"])
def test_each_games_example_on_the_referees_screen_is_a_legal_round(new_user, locale):
    user = new_user(locale=locale)
    user.visit("/#/referee")
    for game in GAMES.values():
        user.find("[name=game]").select_option(game.name)
        for name in filter(None, ("hands", "moves", game.face_up_key)):
            control = user.find(f"[name={name}]")
            control.fill(control.get_attribute("placeholder"))
        with user.page.expect_response("**/referee") as answer:
            user.find("button.main").click()
        assert answer.value.json()["valid"], game.name
        expect(user.find("form[aria-busy]")).to_have_count(0)
