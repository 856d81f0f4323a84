"""Lobbies, the lists of tables, several tabs, and players."""

import re

from playwright.sync_api import expect

from tests.slow.web.tabs import assert_tabs_follow_their_tables
from tests.slow.web.test_accounts import forgive_refusals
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


def test_your_games_keeps_every_live_one_and_says_whose_turn_it_is_or_who_won(user, client):
    tables = []
    for number in range(10):
        tables.append(table := client.open("truco"))
        rival = table.join("rival", seat=1)
        user.join(table.id)
        if number > 1:
            ok(rival.post("/resignation"))
    user.visit("/#/")
    for table in tables[:2]:
        is_due = table.view()["to_act"] == [0]
        expect(row(user, "recent", table.id)).to_contain_text(
            "Your turn" if is_due else "rival to play"
        )
    expect(row(user, "recent", tables[-1].id)).to_contain_text("You win!")
    user.find(".recent button").click()
    expect(user.find(".recent li")).to_have_count(10)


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


def test_two_tabs_both_follow_their_tables_and_each_title_tells_the_turn(new_user, client):
    assert_tabs_follow_their_tables(new_user(), client, 2)


def test_a_player_moves_to_another_device_is_rated_and_is_erased(user, friend, client):
    laptop, phone = user, friend
    laptop.become_a_player("Zoraida")
    laptop.press("Use another device")
    phone.visit(laptop.find("[readonly]").input_value())
    expect(phone.find("h1")).to_have_text("Zoraida")
    assert "token" not in phone.page.url

    laptop.start("dedo_cagado", name=None, players=["friend"], rated="rated")
    token = ok(client.post("/v1/players", json={"name": "Yago"}))["token"]
    rival, invitation = Viewer(client, laptop.table_id, token), laptop.invitation.split("=")[1]
    ok(rival.post("/seats", {"invitation": invitation}))
    phone.press("Tapete", "link")
    row(phone, "recent", rival.id).click()
    for moves, device in enumerate((phone, laptop), start=1):
        device.press("Shuffle")
        expect(laptop.find(".log li", has_text="Zoraida shuffles")).to_have_count(moves)
    ok(rival.post("/resignation"))
    phone.press("Audit", "link")
    expect(phone.find(".verdict")).to_have_text("The record holds.")
    assert "key_registered" not in {event["type"] for event in rival.events()}

    wait_until(lambda: ok(client.get("/v1/leaderboard?game=dedo_cagado"))["players"])
    phone.press("Zoraida", "link")
    expect(phone.find(".leaderboard tbody th")).to_have_text(["1. Zoraida", "2. Yago"])
    expect(phone.find(".statistics td")).to_have_text(["1", "1", re.compile(r"^\d+\.\d$")])
    laptop.leave_the_screen()
    phone.press("Erase me")
    phone.press("Erase me for good")
    expect(phone.find("h1")).to_have_text("Become a player")
    laptop.visit("/#/me")
    expect(laptop.find("h1")).to_have_text("Become a player")
    assert "Zoraida" not in rival.get().text
    for device in (laptop, phone):
        forgive_refusals(device, 401, 404)
