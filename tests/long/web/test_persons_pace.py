"""Whole games, and every kind of double tap, at a person's speed."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.long.web.test_taps import check_discarding, check_next_round
from tests.quick.database.circle import ask
from tests.slow.web.clubs import join_club, new_players, sign_in
from tests.slow.web.person import DRAWN, PAUSE_SECONDS, Person, actions_of, centre
from tests.slow.web.test_taps import check_winning_card
from tests.support.client import ok

REACTION_SECONDS = 3
SLOW_SECONDS = 0.3
GIVE_UP_SECONDS = 600
LOOK_AGAIN_SECONDS = 0.2
SHORT_TABLES = {
    "truco": {"options": {"target": 4}},
    "brisca": {"seats": 4, "rules": "traditional", "options": {"target": 1}},
    "escoba": {"seats": 4},
}


def until(shown):
    while not shown.count():
        yield LOOK_AGAIN_SECONDS


def play_by_hints(person, client):
    """Yields the seconds for which it has nothing to do. Each last tap is a double one."""
    find, meant = person.find, []
    table = person.user.seat(client)
    while True:
        yield from until(find(".turn.yours, .proceed, .ending"))
        yield REACTION_SECONDS
        if find(".ending").count():
            break
        if find(".proceed").count():
            person.tap_at([centre(find(".proceed"))] * 2)
            continue
        with person.page.expect_response("**/hint*") as hint:
            person.tap_at([centre(person.button("Hint"))] * 2)
        meant.append(hint.value.json()["action"])
        yield from until(find(".hinted"))
        person.page.evaluate(DRAWN)
        yield PAUSE_SECONDS
        controls = [*find(".felt .hinted").all(), *find(".controls .play:not(.hinted)").all()]
        points = [centre(each) for each in controls]
        person.tap_at([*points, points[-1]])
        while len(actions_of(table)) < len(meant):
            yield LOOK_AGAIN_SECONDS
        assert actions_of(table) == meant
        expect(find("#refusal")).to_be_empty()
    assert (table.view()["ending"], actions_of(table)) == ("played_out", meant)
    if table.view()["game"] == "dedo_cagado":
        assert_no_pair_was_drawn_from(table)


def assert_no_pair_was_drawn_from(table):
    for move in table.moves():
        if move["seat"] == 1 and move["action"]["type"] == "draw":
            hand = table.replay(move["first_seq"] - 1, seat=0)["state"]["hand"]
            assert len({card[:-1] for card in hand}) == len(hand)


def test_each_game_is_finished_by_hints_alone_with_no_stray_move(new_user, client):
    people = {game: Person(new_user) for game in (*SHORT_TABLES, "dedo_cagado")}
    for game, terms in SHORT_TABLES.items():
        bots = range(1, terms.get("seats", 2))
        people[game].sit(client.open(game, bots=bots, bot_delay=0.1, **terms))
    newcomer = people["dedo_cagado"]
    newcomer.user.visit("/#/")
    newcomer.tap(newcomer.find("label.game:has([value=dedo_cagado])"))
    newcomer.tap(*[newcomer.find("[name=company][value=bot]")] * 2)
    expect(newcomer.find(".hand")).to_be_visible()

    due = {play_by_hints(person, client): 0 for person in people.values()}
    give_up = time.monotonic() + GIVE_UP_SECONDS
    while due:
        game = min(due, key=due.get)
        assert time.monotonic() < give_up, [
            each.find(".felt").inner_text() for each in people.values()
        ]
        newcomer.page.wait_for_timeout(max(0, due.pop(game) - time.monotonic()) * 1000)
        if (seconds := next(game, None)) is not None:
            due[game] = time.monotonic() + seconds


def slowly_twice(person, control):
    person.tap(control, control, gap=SLOW_SECONDS)


PRESSES = {
    "slow": slowly_twice,
    "enter": lambda person, control: person.press_twice(control, "Enter"),
    "space": lambda person, control: person.press_twice(control, "Space"),
    "held": lambda person, control: person.press_twice(control, "Enter", held=True),
}


@pytest.mark.parametrize("press", PRESSES)
def test_a_mouse_or_a_key_plays_nothing_in_the_new_hand(new_user, client, press):
    check_next_round(Person(new_user, touch=False), client, PRESSES[press])


def test_a_slow_double_click_on_a_winning_card_does_not_lead_the_next(new_user, client):
    check_winning_card(Person(new_user, touch=False), client, SLOW_SECONDS)


def test_a_slow_server_gets_each_discard_once(new_user, client):
    check_discarding(Person(new_user), client, slowly_twice, delay_ms=500)


def test_a_tap_on_its_way_does_not_press_what_has_taken_its_buttons_place(new_user):
    person = Person(new_user)
    person.user.leave_the_screen()
    expect(person.find("main h1")).to_be_visible()
    person.page.evaluate(OFFER, "Truco")
    person.look_at(person.button("Truco"))
    point = centre(person.button("Truco"))
    person.tap_at([point], start=person.page.evaluate(OFFER, "Falta envido") / 1000 + 0.2)
    person.tap(person.button("Falta envido"))
    person.page.wait_for_function("() => window.pressed")
    assert person.page.evaluate("window.pressed") == ["Falta envido"]


# Replaces the screen with one button, and returns the time at which that is drawn.
OFFER = """async (label) => {
  const { button, show } = await import("/static/js/dom.js");
  const press = () => (window.pressed ??= []).push(label);
  show(document.querySelector("main"), button(label, press));
  await new Promise(requestAnimationFrame);
  return Date.now();
}"""


def test_a_double_tap_opens_a_dialog_once_and_quick_taps_step_a_replay(new_user, client):
    table = client.start("brisca")
    table.play_out()
    person = Person(new_user)
    person.user.open_replay(table.id)
    person.tap(*[person.button("Next move")] * 3)
    expect(person.find("[type=range]")).to_have_value("3")
    person.tap(*[person.button("Menu")] * 2)
    person.tap(*[person.button("Close")] * 2)
    expect(person.find("dialog")).to_be_hidden()


def double_tapper(person):
    """Returns what taps a control twice, and checks which requests that sent."""
    sent = []

    def note(request):
        if request.method != "GET" and not request.url.endswith("/presence"):
            path = re.sub(r"[0-9a-f]{16,}", "ID", request.url.split("/v1/")[1])
            sent.append(f"{request.method} {path}")

    def double_tap(control, shown, *requests):
        sent.clear()
        person.tap(control, control)
        expect(shown).to_be_visible()
        person.look_at(shown)
        assert sent == [*requests]
        expect(person.find("#refusal")).to_be_empty()

    person.page.on("request", note)
    return double_tap


def test_a_double_tap_sends_one_request_on_each_screen(new_user, client):
    person = Person(new_user)
    find, button, double_tap = person.find, person.button, double_tapper(person)
    person.user.visit("/#/me").find("[name=name]").fill("Paciente")
    double_tap(button("Become a player"), find(".save-code"), "POST players")
    double_tap(find(".save-code [name=saved]"), find(".save-code [name=saved]:checked"))
    double_tap(find(".save-code button.main"), button("Erase me"))
    person.user.visit("/#/clubs").find("main [name=name]").fill("Los lentos")
    double_tap(button("Found a club"), find(".club h1"), "POST clubs")
    person.user.visit("/#/")
    double_tap(find("[name=company][value=anyone]"), find(".seeking"), "POST seeks")
    double_tap(find(".seeking").get_by_text("Stop looking"), find(".new-table"), "DELETE seeks/ID")
    opening = ("POST tables", "POST tables/ID/seats")
    double_tap(find("[name=company][value=friends]"), button("Give to a bot"), *opening)
    double_tap(button("Give to a bot"), find(".hand"), "PUT tables/ID/seats/1")
    double_tap(button("Menu"), button("Dispute"))
    double_tap(button("Dispute"), find("dialog textarea"))
    find("dialog textarea").fill("Slow")
    double_tap(
        button("Send the dispute"), find("body:has(dialog:not([open]))"), "POST tables/ID/disputes"
    )
    person.tap(button("Menu"))
    person.tap(button("Resign"))
    again = ("POST tables/ID/rematch", "POST tables/ID/seats")
    double_tap(button("Rematch"), find(".felt:not(:has(.ending)) .hand"), *again)
    person.tap(button("Menu"))
    double_tap(find("dialog .language"), button("Menú"))


def test_a_double_tap_sends_one_request_in_a_profile_a_tournament_and_its_chat(new_user, client):
    person, (olga, ana) = Person(new_user), new_players(client, "Olga", "Ana")
    find, button, double_tap = person.find, person.button, double_tapper(person)
    club = ok(ask(olga, "POST", "/clubs", {"name": "Los lentos"}))
    join_club(club["id"], club["invitation"], ana)
    sign_in(person.user, olga).visit(f"/#/player/{ana.id}")
    double_tap(button("Block"), button("Unblock"), "PUT me/blocks/ID")
    double_tap(button("Unblock"), button("Block"), "DELETE me/blocks/ID")

    person.user.visit(f"/#/new-tournament/{club['id']}")
    find(".new-tournament [name=name]").fill("Slow Cup")
    find("[name=seats]").select_option(label="Singles")
    double_tap(button("Open it for entries"), button("Enter"), "POST tournaments")
    double_tap(button("Enter"), find(".own-entry"), "POST tournaments/ID/entries")
    confirm, start = find("dialog[open] button.main"), button("Start with 2 entries")
    double_tap(button("Enter others"), confirm)
    find("dialog[open] [name=player-0]").select_option(label="Ana")
    double_tap(confirm, start, "POST tournaments/ID/entries")
    double_tap(start, confirm)
    double_tap(confirm, button("Sit down"), "POST tournaments/ID/start")
    double_tap(button("Sit down"), button("Hello!"), "POST tables/ID/seats")
    double_tap(button("Hello!"), find(".chat .messages p"), "POST tables/ID/chat")
