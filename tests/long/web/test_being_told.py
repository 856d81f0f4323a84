"""Each kind of news, several tabs, and what watching costs."""

import pytest
from playwright.sync_api import expect

from tests.slow.web.layout import assert_fits
from tests.slow.web.test_being_told import NEWS, give_turn_to, saved_player
from tests.support.client import Viewer, ok


@pytest.fixture(params=["guest", "player"])
def sit(request, new_user):
    """Seats a guest, or a player, who then goes to another screen."""
    user = new_user()
    if request.param == "player":
        user.become_a_player("Olga")
    name = "guest" if request.param == "guest" else None
    return lambda table: user.join(table.id, name).leave_the_screen()


def test_a_notice_goes_when_the_turn_is_played_elsewhere_or_the_game_ends(sit, client):
    user = sit(table := client.open())
    own = user.visit(f"/#/table/{table.id}").seat(client)
    rival = table.join("rival")
    give_turn_to(table, 0)
    user.wait_for_turn().leave_the_screen()
    expect(user.find(NEWS)).to_have_text("Your turn: La Brisca with rival")

    elsewhere = user.another_tab().visit(f"/#/table/{table.id}")
    while (view := own.view())["to_act"] == [0]:
        elsewhere.wait_for_turn().move()
        own.wait_for(lambda later: later["seq"] > view["seq"])
    elsewhere.page.close()
    expect(user.find(NEWS)).to_have_count(0)
    give_turn_to(table, 0)
    expect(user.find(NEWS)).to_have_text("Your turn: La Brisca with rival")
    ok(rival.post("/resignation"))
    expect(user.find(NEWS)).to_have_count(0)


def test_a_start_while_the_page_was_closed_is_told_until_it_is_dismissed(sit, client):
    user = sit(table := client.open())
    user.page.goto("about:blank")
    table.join("rival")
    expect(user.visit("/#/audit").find(NEWS)).to_contain_text("started")
    user.press("Dismiss")
    user.page.reload()
    second = client.open("truco")
    sit(second)
    second.join("other")
    expect(user.find(NEWS)).to_contain_text("started")
    expect(user.find("#news")).to_contain_text("Truco with other")
    expect(user.find("#news .more")).to_have_count(0)


def test_a_rematch_is_told_and_its_link_leads_to_the_seat(sit, client):
    table = client.open()
    rival = table.join("rival", seat=1)
    user = sit(table)
    ok(rival.post("/resignation"))
    rematch = Viewer(client, ok(rival.post("/rematch"))["id"], rival.token)
    ok(rematch.post("/seats", {"name": "rival"}))

    expect(user.find(NEWS)).to_have_text("You are asked to a rematch: La Brisca with rival")
    user.find(NEWS).click()
    user.find("main button.main").first.click()
    user.page.wait_for_url(f"**/table/{rematch.id}")
    expect(user.find(".hand")).to_be_visible()
    expect(user.find(NEWS)).to_have_count(0)


@pytest.mark.parametrize(
    ("path", "told"), [("/seats/0", "Your seat was freed"), ("", "Your table was cancelled")]
)
def test_whoever_loses_a_seat_in_a_lobby_is_told(sit, client, path, told):
    opened = ok(client.post("/v1/tables", json={"game": "truco", "seats": 2}))
    user = sit(host := Viewer(client, opened["id"], opened["host_token"]))
    ok(host.delete(path))
    expect(user.find(NEWS)).to_have_text(f"{told}: Truco")
    if path and not user.page.evaluate("localStorage['tapete.player']"):
        user.expect_refusal(401, host.id)


def test_whoever_has_lost_a_seat_to_a_bot_is_told(sit, client):
    user = sit(table := client.open(turn_seconds=1, options={"target": 5}, bot_delay=1))
    table.join("rival")
    expect(user.find(NEWS)).to_contain_text("A bot is playing for you: La Brisca")


def test_many_notices_take_one_line_and_can_be_dismissed_together(new_user, client):
    user = new_user()
    for _ in range(4):
        user.join(client.open(bots=[1]).id).wait_for_turn()
    user.leave_the_screen()
    expect(user.find("#news .more")).to_have_text("+3")
    user.find("#news .more").click()
    expect(user.find("dialog a")).to_have_count(4)
    user.press("Dismiss all")
    expect(user.find("#news > *")).to_have_count(0)
    expect(user.page).to_have_title("Audit · Tapete")


def test_seven_tabs_are_all_told_through_one_stream_which_outlives_its_tab(new_user, client):
    user, streams = new_user(), set()
    user.context.on("request", lambda it: it.url.endswith("/me/stream") and streams.add(it))
    user.context.on("requestfailed", lambda it: streams.discard(it))
    player = saved_player(user.become_a_player("Siete"))
    *tabs, last = user, *(user.another_tab().leave_the_screen() for _ in range(6))
    client.open("truco", reserved={1: player["id"]})
    for tab in (*tabs, last):
        expect(tab.find(NEWS)).to_have_text("You are invited: Truco")
    assert len(streams) <= 1

    last.page.close()
    client.open("escoba", reserved={1: player["id"]})
    for tab in tabs:
        expect(tab.find("#news .more")).to_have_text("+1")


def test_a_failure_in_the_background_is_silent_and_the_news_comes_after_it(sit, client):
    user = sit(table := client.open())
    user.context.route("**/v1/**/*tables**", lambda route: route.abort())
    user.context.route("**/v1/tables/*", lambda route: route.abort())
    user.expect_error("ERR_FAILED")
    user.expect_error("ERR_FAILED")
    assert user.find(".notices").inner_text().strip() == ""
    user.context.unroute_all(behavior="wait")
    table.join("rival")
    expect(user.find(NEWS)).to_contain_text("started")
    user.errors[:] = [each for each in user.errors if "ERR_FAILED" not in each]


def test_a_guest_who_has_walked_away_no_longer_shows_as_present_but_is_told(new_user, client):
    def is_from_outside(request):
        return request.url.endswith(table.id) and "authorization" not in request.headers

    user, table = new_user(), client.open()
    user.page.clock.install()
    user.join(table.id)
    with user.page.expect_response(f"**/v1/tables/{table.id}"):
        user.leave_the_screen()
    with user.page.expect_request(is_from_outside):
        user.page.clock.fast_forward("11:00")
    table.join("rival")
    expect(user.find(NEWS)).to_contain_text("started")


def test_an_open_table_s_row_gives_its_terms(user, client):
    table = client.open("truco", rules="traditional", options={"target": 15}, turn_seconds=30)
    table.join("host")
    expect(user.visit("/#/").find(f".open [data-key='{table.id}']")).to_contain_text(
        "Traditional rules · to 15 points · 30 s a turn · not rated"
    )


def test_the_title_of_a_lobby_out_of_sight_tells_of_the_start_until_it_is_seen(new_user, client):
    user, table = new_user(), client.open("truco", 4)
    for seat in (0, 1):
        table.join("other", seat=seat)
    user.accept(f"/#/table/{table.id}", seat=2)
    user.page.evaluate("() => { document.hasFocus = () => false }")
    table.join("last")
    if table.view()["to_act"] == [2]:
        user.wait_for_turn().move()
    expect(user.page).to_have_title("● Your game has started · Truco · Tapete")
    user.page.evaluate("dispatchEvent(new Event('focus'))")
    expect(user.page).to_have_title("Truco · Tapete")


def test_the_lobby_and_the_table_say_in_words_who_is_offline(new_user, client):
    user, table = new_user(), client.open("dedo_cagado", 8)
    user.page.route("**/presence", lambda route: route.fulfill(json={"seats": [False] * 8}))
    for number in range(6):
        table.join(f"rival {number}")
    user.join(table.id)
    expect(user.find(".lobby .presence")).to_have_text(["offline"] * 6)
    table.join("last")
    user.page.reload()
    expect(user.find(".felt .presence")).to_have_text(["offline"] * 7)
    assert_fits(user)


def test_the_dot_of_somebody_online_covers_no_name(user, client):
    table = client.open("brisca", 4)
    for number in range(3):
        table.join(f"Maximiliano {number}")
    expect(user.join(table.id).find(".felt .presence")).to_have_text(["online"] * 3)
    assert_fits(user)


def test_a_rematch_is_declined_from_the_home_screen(sit, client):
    table = client.open()
    rival = table.join("rival", seat=1)
    user = sit(table)
    ok(rival.post("/resignation"))
    rematch = Viewer(client, ok(rival.post("/rematch"))["id"], rival.token)
    ok(rematch.post("/seats", {"name": "rival"}))
    expect(user.visit("/#/").find(".invitations")).to_contain_text("Rematch")
    user.find(".invitations button").dblclick()
    expect(user.find(".invitations, #news a")).to_have_count(0)
    assert Viewer(client, rematch.id).view()["kept"] == []


def test_a_seat_lost_in_another_tab_is_told_and_one_lost_on_screen_is_not_told_again(sit, client):
    def in_a_lobby(game):
        opened = ok(client.post("/v1/tables", json={"game": game, "seats": 2}))
        user = sit(host := Viewer(client, opened["id"], opened["host_token"]))
        expect(user.visit(f"/#/table/{host.id}").find(".lobby")).to_be_visible()
        return user, host

    user, host = in_a_lobby("escoba")
    ok(host.delete("/seats/0"))
    expect(user.find("main")).to_contain_text("removed you")
    user, host = in_a_lobby("truco")
    other = user.another_tab().leave_the_screen()
    expect(other.find("h1")).to_be_visible()
    ok(host.delete("/seats/0"))
    expect(other.find("#news")).to_have_text("Your seat was freed: Truco✕")
    user.errors[:] = [each for each in user.errors if "status of 401" not in each]
