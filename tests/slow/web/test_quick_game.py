"""Strangers who find each other from the home screen."""

from playwright.sync_api import expect

from tests.slow.web.axe import serious_faults
from tests.support.client import Table, ok


def play_anyone(*users):
    """Each presses one button, and all come to one game."""
    for user in users:
        user.press("Anyone")
    for user in users:
        expect(user.find(".hand")).to_be_visible()
    assert len({user.table_id for user in users}) == 1


def matched_rival(client):
    seek = ok(client.post("/v1/seeks", json={"game": "truco", "seats": 2}))
    return ok(client.get(f"/v1/seeks/{seek['id']}", params={"wait": 30}))


def test_two_strangers_each_press_one_button_and_play(user, friend):
    play_anyone(user.visit("/#/"), friend.visit("/#/"))


def test_a_search_outlasts_a_rival_who_backs_out_and_a_game_with_a_bot(user, client):
    assert serious_faults(user.visit("/#/"), ".company") == []
    user.press("Anyone")
    status = user.find(".seeking [role=status]")
    expect(status).to_contain_text("Only you")
    assert serious_faults(user, ".seeking") == []
    seek = matched_rival(client)
    expect(status).to_contain_text("1 of 2")
    assert client.delete(f"/v1/seeks/{seek['id']}").is_success
    expect(status).to_contain_text("first in line")
    user.press("Play a bot meanwhile")
    expect(user.find(".hand")).to_be_visible()
    expect(user.find(".seek-brief")).to_contain_text("1/2")
    seek = matched_rival(client)
    Table(client, seek["table"]).join("Beto", invitation=seek["invitation"])
    expect(user.find(".felt")).to_contain_text("Beto")
    expect(user.find(".seek-brief")).to_be_empty()
