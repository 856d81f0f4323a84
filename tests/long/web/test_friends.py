"""A person's own games, in several tabs and on another device."""

import re

from playwright.sync_api import expect

from tests.slow.web.tabs import assert_tabs_follow_their_tables
from tests.slow.web.test_accounts import forgive_refusals
from tests.slow.web.test_friends import row
from tests.support.client import Viewer, ok
from tests.support.servers import wait_until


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
