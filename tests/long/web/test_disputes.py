"""Who is told of a dispute, the operator's screens, and the referee's examples."""

import re

import pytest
from playwright.sync_api import expect

from domain.games import GAMES
from tests.quick.database.club import hosted
from tests.slow.web.browser_user import ADMIN_TOKEN, operator
from tests.support.client import ok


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
