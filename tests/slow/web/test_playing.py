"""What each game's table offers."""

import re

import pytest
from playwright.sync_api import expect

from tests.slow.web.layout import assert_fits
from tests.support.client import Viewer, ok


def test_a_regular_plays_an_expert_within_two_clicks(user, client):
    user.visit("/#/")
    user.find("[name=game][value=brisca]").click()
    user.press("A bot")
    user.wait_for_turn()
    view = Viewer(client, user.table_id).view()
    assert (view["game"], view["seats"][1]["bot"], view["bot_delay"]) == ("brisca", "expert", 1.2)


def test_a_finished_trick_stays_in_sight_and_a_double_click_is_one_move(new_user, client):
    table = client.open("brisca", rules="traditional", options={"exchange": False})
    rival = table.join(seat=1)
    user = new_user(reduced_motion="no-preference").join(table.id)
    user.page.evaluate(WATCH_TRICKS)
    rival_leads = table.view()["to_act"] == [1]
    if rival_leads:
        rival.move()
    with user.wait_for_turn().timers_stopped():
        user.find(".hand .card").first.dblclick()
    if not rival_leads:
        table.on_turn().move()
    with user.hurrying():
        expect(user.find(".trick.past .card")).to_have_count(2)
    assert user.page.evaluate("window.fullTricks") > 0
    assert [move["seat"] for move in table.moves()].count(0) == 1


WATCH_TRICKS = """() => {
  window.fullTricks = 0;
  const count = () => {
    window.fullTricks += document.querySelectorAll(".centre > .trick > .winning").length;
  };
  new MutationObserver(count).observe(document.body, { subtree: true, childList: true });
}"""


@pytest.mark.parametrize(("rival", "is_kept"), [("basic", True), (None, False)])
def test_a_sheet_stays_when_a_bot_but_not_a_person_ends_the_next_round(
    user, client, rival, is_kept
):
    table = client.start("truco", rules="traditional", options={"target": 30})
    views, steps = [table.players[0].view()], []
    for _ in range(2):
        ok(table.on_turn().act({"type": "fold"}))
        events = [event | {"actor": "bot"} for event in table.events(after=views[-1]["seq"])]
        views.append(table.players[0].view())
        steps.append({"events": events, "view": views[-1]})
    for view in views:
        view["seats"][1]["bot"] = rival
    rounds_shown = """async ([view, steps]) => {
      const { StepQueue } = await import("/static/js/table/step_queue.js");
      const rounds = [];
      const queue = new StepQueue(view, (step) => rounds.push(step.view.round));
      for (const step of steps) queue.add(step);
      await new Promise((resolve) => setTimeout(resolve));
      return rounds;
    }"""
    assert (user.page.evaluate(rounds_shown, [views[0], steps]) == [1]) == is_kept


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
    while not (capture := user.wait_for_turn().capture()):
        user.move()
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

    ok(rival.act({"type": "move", "from": 0, "to": 4}))
    expect(user.find(".news")).to_have_text("rival moves their 1st card to be the 5th")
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
    ok(rival.act({"type": "call", "call": "envido"}))
    expect(user.find(".others q")).to_have_text("¡Envido!")
    expect(user.find(".controls button")).to_have_text(
        [
            *("Quieroaccept, for 2", "No quierodecline, give 1", "Envidofor 4"),
            *("Real envidofor 5", "Falta envidofor 30: the game"),
        ]
    )
    user.find("[data-key=accept]").click()
    expect(user.find(".others .notes")).to_contain_text(re.compile(r"envido \d+|son buenas"))
    expect(user.find(".news .scored")).to_contain_text("2 points")
    assert_fits(user)
    ok(rival.act({"type": "call", "call": "truco"}))
    expect(user.wait_for_turn().find("[data-key=retruco]")).to_contain_text("for 3")
    user.find("[data-key=accept]").click()
    expect(user.find(".facts")).to_contain_text("Worth2")


def test_a_sign_is_read_by_the_partner_and_only_counted_by_a_rival(user, friend, client):
    table = client.open("truco", 4, rules="traditional", options={"signals": True})
    user.join(table.id)
    rival = friend.accept(user.invitation, "rival", seat=1)
    partner, _ = table.join("partner"), table.join("other")
    user.press("Sign")
    user.press("ace of espadas")
    expect(rival.find(".left .notes")).to_contain_text("1 sign")
    assert partner.view()["state"]["signs"] == [{"seat": 0, "sign": "1e"}]
    ok(partner.act({"type": "signal", "sign": "three"}))
    expect(user.find(".top .notes")).to_contain_text("signed a three")

    user.from_menu("Resign")
    expect(rival.find(".ending")).to_have_text("You win!")
    assert user.questions == ["Resign the game? Your partners lose it with you."]


def test_dedo_cagado_names_the_card_to_the_two_seats_and_counts_from_1(user, client):
    table = client.open("dedo_cagado")
    rival = table.join("rival", seat=1)
    user.join(table.id)
    for _ in range(2):
        if rival.view()["to_act"] == [1]:
            ok(rival.act({"type": "draw", "position": 0}))
            expect(user.find(".news")).to_have_text(
                re.compile(r"rival draws guest's 1st card: \w+ of")
            )
        else:
            user.press("Draw card 2")
            expect(user.find(".news")).to_have_text(
                re.compile(r"guest draws rival's 2nd card: \w+ of")
            )


def test_a_player_who_leaves_is_asked_first_and_can_then_only_watch(user, client):
    table = client.open("truco", options={"target": 30})
    table.join(seat=1)
    user.join(table.id)
    user.from_menu("Leave")
    expect(user.find(".recent")).to_contain_text("You have not played yet")
    assert user.questions == ["Leave your seat to a bot, for good?"]
    user.page.go_back()
    expect(user.find(".turn")).to_contain_text("You are watching")
