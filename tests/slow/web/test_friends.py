"""Lobbies, the list of open tables, and a second tab."""

import re

from playwright.sync_api import expect

from tests.support.client import Viewer, ok
from tests.support.servers import wait_until

FRIENDS = ["friend"] * 3


def row(user, place, table_id):
    return user.find(f".{place} [data-key='{table_id}']")


def test_friends_choose_seats_and_the_host_arranges_the_rest(user, friend, client):
    host = user.start("truco", name="Ana", players=FRIENDS)
    assert Viewer(client, host.table_id).get().status_code == 404
    friend.accept(host.invitation, "Beto", seat=1)
    expect(friend.find("h1")).to_contain_text("5 min a turn")
    expect(friend.find(".lobby button", has_text="Give to a bot")).to_have_count(0)
    key = host.seat(client).view()["keys"][1]
    friend.find("[name=seat][value='2']").click()
    expect(friend.find("[data-key=seat-2]")).to_contain_text("you")
    assert host.seat(client).view()["keys"][1:3] == [None, key]
    expect(host.find(".teams section").first).to_have_text(re.compile("Team 1Ana.*Beto.*Seat 3"))

    # The second tap comes before the first is answered.
    expect(give := host.find("[data-key='Give to a bot']")).to_have_count(2)
    give.evaluate_all("buttons => buttons.forEach((each) => each.click())")
    expect(friend.find(".top .name")).to_have_text("Ana")
    assert host.seat(client).view()["turn_seconds"] == 300
    friend.from_menu("Resign")
    for each in (friend, host):
        with each.hurrying():
            each.press("Audit", "link")
        expect(each.find(".verdict")).to_have_text("The record holds.")
    expect(host.find(".conclusion")).to_contain_text("Whose keys signed for Beto.")

    host.start("escoba", players=["friend"])
    expect(friend.visit(host.invitation).find(".lobby")).to_be_visible()
    host.press("Cancel the table")
    expect(friend.find(".ending h1")).to_have_text("The table was cancelled")


def test_open_tables_are_those_where_a_stranger_could_join_somebody(user, friend, client):
    host = user.start("brisca", players=["friend"], admission="anyone")
    ended = client.start("truco")
    ok(ended.players[1].post("/resignation"))
    rematch = ok(ended.players[0].post("/rematch"))["id"]
    ok(Viewer(client, rematch, ended.players[0].token).post("/seats", {"name": "again"}))
    empty = [client.open().id for _ in range(7)]
    wait_until(lambda: empty[-1] in {each["id"] for each in client.listing(status="waiting")})

    stranger = friend.visit("/#/")
    expect(row(stranger, "open", host.table_id)).to_contain_text("Join")
    assert not any(row(stranger, "open", each).count() for each in (rematch, *empty))
    stranger.visit(f"/#/table/{rematch}")
    expect(stranger.find(".seats")).to_contain_text("Kept for guest 1")
    expect(stranger.find("[name=seat]")).to_have_count(0)


def test_a_second_tab_and_a_reload_after_a_lost_answer_keep_to_one_seat(new_user, client):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    user = new_user()
    table, other = client.open("truco", 4), user.another_tab()
    other.visit(f"/#/table/{table.id}")
    user.visit(f"/#/table/{table.id}")
    user.page.route("**/seats", lose_the_answer)
    user.find("[name=seat][value='1']").click()
    expect(user.find("#outage")).not_to_be_empty()
    other.find("[name=seat][value='3']").click()
    user.page.unroute_all(behavior="wait")
    user.page.reload()
    for tab in (user, other):
        expect(tab.find("[data-key=seat-1]")).to_contain_text("you")
    assert [seat["name"] for seat in table.view()["seats"]] == [None, "Guest", None, None]
    user.expect_outage("ERR_FAILED .*/seats$")
