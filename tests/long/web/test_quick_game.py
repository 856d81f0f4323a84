"""More strangers, and a search across reloads and tabs."""

from playwright.sync_api import expect

from tests.slow.web.test_quick_game import matched_rival, play_anyone
from tests.support.client import ok
from tests.support.servers import wait_until


def seek_six(user):
    user.visit("/#/").find("[name=seats]").select_option("6")
    user.press("Anyone")
    return user.find(".seeking [role=status]")


def others_waiting(client):
    seek = ok(client.post("/v1/seeks", json={"game": "truco", "seats": 6}))
    assert client.delete(f"/v1/seeks/{seek['id']}").is_success
    return seek["waiting"] - 1


def test_four_strangers_each_press_one_button_and_play(new_user):
    users = [new_user().visit("/#/") for _ in range(4)]
    for user in users:
        user.find("[name=seats]").select_option("4")
    play_anyone(*users)


def test_two_players_meet_in_a_rated_game(new_user, client):
    users = [new_user().become_a_player(name).visit("/#/") for name in ("Rita", "Rafa")]
    for user in users:
        user.find("[name=rated]").select_option("rated")
    play_anyone(*users)
    assert users[0].seat(client).view()["rated"]


def test_a_rival_who_never_sits_down_puts_you_back_in_the_queue(new_user, client):
    user = new_user(viewport={"width": 360, "height": 640}).visit("/#/")
    user.press("Anyone")
    user.press("Play a bot meanwhile")
    expect(user.find(".hand")).to_be_visible()
    assert user.page.evaluate("document.documentElement.scrollHeight") == 640
    absent = matched_rival(client)
    expect(user.find(".seek-brief")).to_contain_text("Table found")
    user.page.reload()
    expect(user.find(".seek-brief")).to_contain_text("1/2")
    assert ok(client.get(f"/v1/seeks/{absent['id']}"))["status"] == "expired"
    expect(user.visit("/#/").find(".seeking")).to_contain_text("first in line")
    with user.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        user.press("Stop looking")


def test_a_match_that_fails_is_neither_news_nor_one_of_your_games(new_user, client):
    user = new_user().visit("/#/")
    user.press("Anyone")
    rival = matched_rival(client)
    expect(user.find(".recent")).to_contain_text("Waiting for players")
    assert client.delete(f"/v1/seeks/{rival['id']}").is_success
    expect(user.find(".seeking")).to_contain_text("first in line")
    expect(user.find(".recent")).to_contain_text("You have not played yet")
    expect(user.find("body")).not_to_contain_text("cancelled")
    with user.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        user.press("Stop looking")


def test_a_search_is_counted_once_across_a_reload_and_ends_when_it_is_stopped(new_user, client):
    ana, beto = new_user(), new_user()
    status = seek_six(ana)
    seek_six(beto)
    expect(status).to_contain_text("2 people are waiting")
    ana.page.reload()
    expect(status).to_contain_text("2 people are waiting")
    beto.press("Stop looking")
    expect(beto.find("[value=anyone][name=company]")).to_be_focused()
    expect(status).to_contain_text("Only you")
    ana.press("Stop looking")
    wait_until(lambda: others_waiting(client) == 0)


def test_a_browser_has_one_search_which_ends_with_its_tab(new_user, client):
    first = new_user()
    expect(seek_six(first)).to_be_visible()
    second = first.another_tab()
    status = seek_six(second)
    expect(first.find(".new-table")).to_be_visible()
    wait_until(lambda: "id" in second.page.evaluate("JSON.parse(sessionStorage['tapete.seek'])"))
    expect(status).to_contain_text("Only you")
    second.page.goto("about:blank")
    wait_until(lambda: others_waiting(client) == 0, seconds=20)
