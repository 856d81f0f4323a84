"""The table at three sizes, for each game's smallest and largest table, and the figures on it."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.slow.web.browser_user import GAME_SECONDS, operator
from tests.slow.web.layout import FAULTS, SIZES, assert_fits
from tests.support.client import ok

LONG_NAME = "María de los Ángeles Fernández Etxeberri"
# Escoba's count is longest, and a table fullest, where each seat is a side.
TABLES = [
    ("truco", 2, "house", {"target": 30}, "en-GB"),
    ("truco", 6, "traditional", {"flor": True, "signals": True, "target": 60}, "es-AR"),
    ("brisca", 2, "traditional", {"target": 1}, "es-ES"),
    ("brisca", 6, "traditional", {"target": 9}, "en-GB"),
    ("brisca", 6, "house", {"target": 9}, "es-ES"),
    ("escoba", 2, "house", {"rounds": "open"}, "en-GB"),
    ("escoba", 6, "house", {"rounds": 2, "scoring": "fournier"}, "es-ES"),
    ("dedo_cagado", 2, "house", {}, "es-ES"),
    ("dedo_cagado", 8, "traditional", {}, "en-GB"),
]


def tallies(user):
    return [int(re.match(r"\d+", text)[0]) for text in user.find(".tally").all_inner_texts()]


def play_a_round(user, at_each_turn=lambda: None):
    """Up to its score sheet, which waits for a player who is alone with bots."""
    give_up = time.monotonic() + GAME_SECONDS
    while not user.find(".sheet").is_visible():
        assert time.monotonic() < give_up, user.find(".felt").inner_text()
        if user.find(".turn.yours:not(:has(~ .sheet))").is_visible():
            at_each_turn()
            user.move()
        else:
            user.find(".felt").dispatch_event("click")
            user.page.wait_for_timeout(30)


def assert_the_count_is_right(user, sheet, game):
    for line in sheet["lines"]:
        shown = user.find(f".felt .sheet [data-key={line['category']}] .figure")
        expect(shown).to_have_text(
            [str(each).replace("None", "\N{EN DASH}") for each in line["figures"]]
        )
    if game == "truco":
        reasons = [each.replace(LONG_NAME, "María de los…") for each in sheet["reasons"]]
        expect(user.find(".felt .sheet p")).to_have_text(reasons)
    elif game != "dedo_cagado":
        assert sum(tallies(user)) == {"brisca": 120, "escoba": 40}[game]
    if game == "brisca":
        expect(user.find(".trick .winning")).to_have_count(1)


@pytest.mark.parametrize(("game", "seats", "rules", "options", "locale"), TABLES)
def test_a_round_and_its_replay_fit_every_screen_and_are_counted_right(
    new_user, client, game, seats, rules, options, locale
):
    table = client.open(game, seats, range(1, seats), rules=rules, options=options)
    user = new_user(locale=locale).join(table.id, LONG_NAME)
    turns = iter(range(1000))
    play_a_round(user, lambda: assert_fits(user, SIZES[:1] if next(turns) % 5 else SIZES[::-1]))
    user.ignore_failed_requests()  # A bot's discard can end the game before a draw arrives.
    assert_fits(user)
    path, spoken = f"{table.path}/rounds/1/sheet?names=true", {"Accept-Language": locale}
    sheet = ok(client.get(path, headers=spoken))
    assert_the_count_is_right(user, sheet, game)

    if table.view()["status"] == "playing":
        operator(client, "POST", f"tables/{table.id}/closing")
    user.page.goto(f"/#/replay/{table.id}")
    moves = [move for move in table.moves(round=1) if move["action"]["type"] != "continue"]
    for move in (moves[0], moves[len(moves) // 2], moves[-1]):
        user.find("[type=range]").fill(str(moves.index(move) + 1))
        expect(user.page).to_have_url(re.compile(f"at={move['first_seq']}&"))
        assert_fits(user)
    assert_the_count_is_right(user, sheet, game)


def assert_moves_fit(user, table, moves, seat):
    """On the smallest screen, in the replay. The moves follow one another."""
    user.page.goto(f"/#/replay/{table.id}?seat={seat}&at={moves[0]['first_seq']}")
    for move in moves:
        expect(user.page).to_have_url(re.compile(f"at={move['first_seq']}&"))
        assert_fits(user, SIZES[:1])
        user.page.keyboard.press("ArrowRight")


def loudest(legal):
    """The move that puts the most words beside a seat."""
    order = ["real_envido", "accept", "truco", "play"]
    names = [action.get("call", action["type"]) for action in legal]
    return legal[names.index(next(name for name in order if name in names))]


def make_every_sign(players):
    for player in players:
        for sign in ("1e", "1b", "7e", "7o", "false_ace", "envido"):
            ok(player.act({"type": "signal", "sign": sign}))


@pytest.mark.parametrize("seats", [4, 6])
def test_a_table_fits_when_the_others_make_every_sign_that_they_may(new_user, client, seats):
    table = client.open("truco", seats, rules="traditional", options={"signals": True})
    user = new_user(locale="es-AR").join(table.id, LONG_NAME)
    others = [table.join(LONG_NAME) for _ in range(1, seats)]
    make_every_sign(others)
    while (view := table.view())["round"] == 1:
        if due := [player for player in others if player.seat in view["to_act"]]:
            due[0].move(loudest)
        else:
            assert_fits(user, SIZES[:1])
            user.step()
    user.ignore_failed_requests()  # The page may still be showing an earlier turn.


@pytest.mark.parametrize("seats", [4, 6])
def test_a_replay_fits_with_every_sign_made_and_the_mano_at_the_side(new_user, client, seats):
    while True:
        table = client.open("truco", seats, rules="traditional", options={"signals": True})
        players = [table.join(LONG_NAME) for _ in range(seats)]
        if table.view()["state"]["mano"] == seats - 1:
            break
    make_every_sign(players)
    while (view := table.view())["round"] == 1:
        players[view["to_act"][0]].move(loudest)

    operator(client, "POST", f"tables/{table.id}/closing")
    moves = [move for move in table.moves(round=1) if move["action"]["type"] != "signal"]
    user = new_user(locale="es-AR")
    for seat in ("all", 0):
        assert_moves_fit(user, table, moves, seat)


@pytest.mark.parametrize(("game", "seats"), [("brisca", 6), ("escoba", 6), ("dedo_cagado", 8)])
def test_the_end_of_a_round_fits_when_every_name_is_long(new_user, client, game, seats):
    table = client.open(game, seats, rules="traditional")
    for _ in range(seats):
        table.join(LONG_NAME)
    table.play_out()
    assert_moves_fit(new_user(locale="es-ES"), table, table.moves(round=1)[-2 * seats :], "all")


def test_the_check_notices_a_covered_card_and_a_page_that_scrolls(user, client):
    user.join(client.open("brisca", bots=[1]).id).wait_for_turn()
    assert_fits(user)
    user.find(".turn").evaluate(
        "it => it.style.cssText = 'position:fixed;inset:0;z-index:1;height:99vh'"
    )
    user.find(".stage").evaluate("stage => stage.style.height = '101vh'")
    faults = "\n".join(user.page.evaluate(FAULTS))
    assert "scrolls" in faults
    assert 'Covered or out of view: <button class="card"' in faults


def test_briscas_points_total_120_at_each_rounds_end_and_a_sheet_opens_again(user, client):
    table = client.open("brisca", 4, [1, 2, 3], rules="traditional", options={"target": 2})
    user.join(table.id)
    shown = []
    while not user.has_ended:
        play_a_round(user)
        shown.append(tallies(user))
        if table.view()["round"] == len(shown):
            expect(user.find(".ending")).to_be_visible()
        else:
            user.press("Next round")
            expect(user.find(".sheet")).to_have_count(0)
    assert {sum(each) for each in shown} == {120}
    expect(user.find(".scores .name")).to_have_text(["Us", "Them"])
    assert tallies(user) == shown[-1]

    user.press("Count")
    user.find("[name=sheet]").select_option("1")
    expect(user.find("dialog [data-key=card_points] .figure")).to_have_text([*map(str, shown[0])])
    user.page.reload()
    expect(user.find(".log li").last).to_contain_text("Round 1:")
    assert len(table.events()) > 120


def test_partners_sit_opposite_and_a_watcher_and_an_absent_player_are_told(new_user, client):
    table = client.open(
        "brisca", 4, [1, 2, 3], rules="traditional", turn_seconds=0.2, bot_delay=0.2
    )
    user = new_user().join(table.id)
    places = {
        place: user.find(f".{place} .name").inner_text() for place in ("left", "top", "right")
    }
    assert places == {"left": "Bot 3", "top": "Bot 2", "right": "Bot 1"}
    expect(user.find(".top .notes")).to_contain_text("partner")
    expect(user.find(".log")).to_contain_text("(played by the clock)")
    expect(user.find(".turn button")).to_have_text("Take my seat back")
    assert_fits(user, SIZES[:1])
    user.press("Take my seat back")
    expect(user.find(".log")).to_contain_text("guest is back")
    # A bot's move can overtake the command, which is signed again.
    user.ignore_failed_requests("status of 409 .*/return$")

    watcher = new_user()
    watcher.page.goto(f"/#/table/{client.start('truco', 4).id}")
    expect(watcher.find(".turn")).to_contain_text("You are watching")
    assert_fits(watcher)
