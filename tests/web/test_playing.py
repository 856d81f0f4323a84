"""Whole games, and what each game's table offers."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from tests.support.client import Viewer
from tests.web.browser_user import play_out

PHONE = {"viewport": {"width": 390, "height": 780}, "has_touch": True}
slow = partial(pytest.param, marks=pytest.mark.slow)


@pytest.mark.slow
def test_a_newcomer_plays_an_expert_within_two_clicks(user, client):
    user.page.goto("/")
    user.find("[name=game][value=brisca]").click()
    user.press("Play")
    user.wait_for_turn()
    view = Viewer(client, user.table_id).view()
    assert (view["game"], view["seats"][1]["bot"], view["bot_delay"]) == ("brisca", "expert", 1.2)


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("truco", {"rules": "traditional", "players": ["expert"] * 3, "target": 2}),
        slow("brisca", {"rules": "traditional", "players": ["basic"] * 5}),
        slow("escoba", {"rules": "traditional", "players": ["expert"] * 5}),
        slow("dedo_cagado", {"rules": "traditional", "players": ["expert"] * 3}),
    ],
)
def test_a_game_is_clicked_to_its_end_and_the_browser_verifies_it(new_user, client, game, settings):
    user = new_user(**PHONE).start(game, **settings)
    play_out(user)
    view = Viewer(client, user.table_id).view()
    assert view["status"] == "finished"
    verdict = user.find(".ending h2").inner_text()
    is_draw = len(view["winners"]) in (0, len(view["scores"]))
    assert (verdict == "You win!") == (0 in view["winners"] and not is_draw)

    user.press("Audit", "link")
    expect(user.find(".verdict")).to_have_text("The record holds.")
    expect(user.find(".browser .passed")).to_have_count(4)
    expect(user.find(".server .passed")).to_have_count(6)


def test_two_browsers_play_through_a_reload_and_on_to_a_rematch(new_user):
    host = new_user().start("truco", name="host", players=["friend"], target=2)
    link = host.find(".lobby [readonly]").input_value()
    friend = new_user(locale="es-AR").join(re.search(r"\w+$", link)[0], "amiga")
    expect(host.find(".others .name")).to_have_text("amiga")
    if friend.find(".turn.yours").is_visible():
        friend.step()
    host.wait_for_turn().step()
    expect(host.find(".hand .card")).to_have_count(2)
    hand, logged = host.cards(), host.find(".log li").last.inner_text()
    host.page.reload()
    expect(host.find(".log li").last).to_have_text(logged)
    assert host.cards() == hand
    play_out(host, friend)
    assert {each.find(".ending h2").inner_text() for each in (host, friend)} in (
        {"You win!", "Victoria de host"},
        {"Won by amiga", "¡Has ganado!"},
    )

    first = host.table_id
    host.press("Rematch")
    friend.press("Ir a la revancha")
    for each in (host, friend):
        expect(each.find(".hand .card")).to_have_count(3)
    assert host.table_id == friend.table_id != first


@pytest.mark.slow
def test_a_finished_trick_stays_in_sight_and_a_double_click_is_one_move(new_user, client):
    table = client.open("brisca", rules="traditional", options={"exchange": False})
    rival = table.join(seat=1)
    user = new_user(reduced_motion="no-preference").join(table.id)
    user.page.evaluate(WATCH_TRICKS)
    rival_leads = table.view()["to_act"] == [1]
    if rival_leads:
        rival.move()
    user.wait_for_turn().find(".hand .card").first.dblclick()
    if not rival_leads:
        table.on_turn().move()
    expect(user.find(".past .trick .card")).to_have_count(2)
    assert user.page.evaluate("window.fullTricks") > 0
    assert [move["seat"] for move in table.moves()].count(0) == 1


WATCH_TRICKS = """() => {
  window.fullTricks = 0;
  const count = () => {
    window.fullTricks += document.querySelectorAll(".centre > .trick > .winning").length;
  };
  new MutationObserver(count).observe(document.body, { subtree: true, childList: true });
}"""


def test_a_game_is_played_by_keyboard_with_spoken_cards(user, client):
    user.start("brisca", rules="traditional").wait_for_turn()
    playable = user.find(".hand .card").first
    name = playable.get_attribute("aria-label")
    assert re.fullmatch(r"(ace|[2-7]|sota|caballo|rey) of (oros|copas|espadas|bastos)", name)
    while not playable.evaluate("card => card === document.activeElement"):
        user.page.keyboard.press("Tab")
    user.page.keyboard.press("Enter")
    expect(user.find(".log")).to_contain_text(f"guest plays the {name}")
    expect(user.find(".hand [aria-disabled=false]:focus")).to_have_count(1)


def test_escoba_sums_the_picked_cards_and_warns_of_a_penalty(user):
    user.start("escoba", rounds="3")
    while not (user.find(".sum").is_visible() and (capture := user.capture())):
        user.step()
    own, *taken = capture
    user.card(own).click()
    expect(user.find(".warning")).to_contain_text("penalty of 1")
    for code in taken:
        user.card(code).click()
    expect(user.find(".sum")).to_contain_text("= 15")
    expect(user.find(".warning")).to_be_empty()
    user.press("Take")
    expect(user.find(".log")).to_contain_text(re.compile(r"guest plays the [\w ]+ and takes"))


def test_dedo_cagado_cards_are_paired_dragged_and_shuffled_in_others_sight(user, client):
    table = client.open("dedo_cagado")
    rival = table.join("rival", seat=1)
    hand = user.join(table.id).cards()
    pair = next((a, b) for a in hand for b in hand if a != b and a[:-1] == b[:-1])
    for code in pair:
        user.card(code).click()
    expect(user.find(".hand .card")).to_have_count(len(hand) - 2)

    first, second, third, *rest = user.cards()
    user.card(first).drag_to(user.card(third))
    expect(user.find(".hand .card").nth(2)).to_have_attribute("data-key", first)
    user.card(third).click()
    user.press("Move the card left")
    expect(user.find(".hand .card").first).to_have_attribute("data-key", third)
    assert user.cards() == [third, second, first, *rest]
    user.press("Shuffle")
    expect(user.find(".news")).to_have_text("guest shuffles their hand")
    assert [move["action"]["type"] for move in table.moves()] == [
        *("discard", "move", "move", "shuffle")
    ]

    rival.act({"type": "move", "from": 0, "to": 4})
    expect(user.find(".others .fresh")).to_have_attribute("data-key", "back-1-4")
    user.find(".controls .main").dblclick()
    left = {code[:-1] for code in hand if sum(each[:-1] == code[:-1] for each in hand) % 2}
    expect(user.find(".hand .card")).to_have_count(len(left))


def test_truco_offers_the_open_calls_and_shows_the_counts_and_the_stake(user, client):
    table = client.open("truco", rules="traditional", options={"target": 30})
    rival = table.join("rival", seat=1)
    user.join(table.id)
    if table.view()["to_act"] == [0]:
        user.find(".hand .card").first.click()
        table.wait_for(lambda view: view["to_act"] == [1])
    rival.act({"type": "call", "call": "envido"})
    expect(user.find(".others q")).to_have_text("¡Envido!")
    assert set(user.find(".controls button").all_inner_texts()) == {
        *("Quiero (accept)", "No quiero (decline)", "Envido", "Real envido", "Falta envido")
    }
    user.press("Quiero (accept)")
    expect(user.find(".others small")).to_contain_text(re.compile(r"envido \d+|son buenas"))
    expect(user.find(".news .scored")).to_contain_text("2 points")
    if table.view()["to_act"] == [0]:
        user.press("Truco")
        table.wait_for(lambda view: view["to_act"] == [1])
        rival.act({"type": "accept"})
    else:
        rival.act({"type": "call", "call": "truco"})
        user.press("Quiero (accept)")
    expect(user.find(".facts dd").first).to_have_text("2")


@pytest.mark.slow
def test_on_a_short_phone_the_hand_and_the_calls_are_in_sight(new_user):
    user = new_user(viewport={"width": 390, "height": 664})
    user.start("truco", name="W" * 40, rules="traditional", players=["basic"] * 5).wait_for_turn()
    for control in user.find(".hand .card, .controls button").all():
        expect(control).to_be_in_viewport(ratio=1)


def test_a_spectator_sees_no_hand_and_eight_seats_fit_a_phone(new_user, client):
    table = client.start("dedo_cagado", seats=8)
    user = new_user(**PHONE)
    user.page.goto(f"/#/table/{table.id}")
    expect(user.find(".seat")).to_have_count(8)
    expect(user.find("aside")).to_contain_text("You are watching")
    assert user.find(".felt .card[aria-label], .felt button").count() == 0
    assert user.page.evaluate("document.documentElement.scrollWidth") == 390


def test_the_clock_shows_and_a_held_seat_is_taken_back(user, client):
    table = client.open("brisca", bots=[1], turn_seconds=0.5, bot_delay=0.3, options={"target": 30})
    user.join(table.id)
    expect(user.find(".clock")).to_have_text(re.compile(r"0:0\d"))
    user.press("Take my seat back")
    table.wait_for(lambda _: any(event["type"] == "seat_resumed" for event in table.events()))
    user.page.on("dialog", lambda dialog: dialog.accept())
    user.press("Leave")
    expect(user.find(".recent .verb")).to_have_text("Watch")
