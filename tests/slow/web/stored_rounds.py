"""A round is played once through the API, and the page is then shown the views that it gave."""

import re

from playwright.sync_api import expect

from tests.slow.web.browser_user import operator, script
from tests.slow.web.layout import SIZES, assert_fits
from tests.support.client import ok

LONG_NAME = "María de los Ángeles Fernández Etxeberri"
SHOW_VIEW = script("show_view.js")


def loudest(legal):
    """The move that puts the most words beside a seat. A capture is listed before other plays."""
    order = ["real_envido", "accept", "truco", "discard", "play", "draw"]
    names = [action.get("call", action["type"]) for action in legal]
    return legal[names.index(next(name for name in order if name in names))]


def seat_long_names(table):
    for seat in table.view()["seats"]:
        if not seat["bot"]:
            table.join(LONG_NAME, seat=seat["seat"])
    return table


def make_every_sign(players):
    for player in players:
        for sign in ("1e", "1b", "7e", "7o", "false_ace", "envido"):
            ok(player.act({"type": "signal", "sign": sign}))


def play_a_round(table, number=1):
    """Seat 0's view before each of the people's moves in a round."""
    views = []
    while (player := table.on_turn()) and table.get(f"/rounds/{number}/sheet").is_error:
        views.append(table.players[0].view())
        player.move(loudest)
        while any(action["type"] == "discard" for action in player.seen[-1]["legal"]):
            views.append(table.players[0].view())
            player.move(loudest)
    return views


def assert_turns_fit(user, table, views):
    """Each of seat 0's turns on the smallest screen, and every fifth on all of them."""
    turns = [view for view in views if 0 in view["to_act"]]
    assert turns
    for number, view in enumerate(turns):
        user.page.evaluate(SHOW_VIEW, [view, table.players[0].token, False])
        assert user.find(".turn.yours").is_visible()
        assert_fits(user, SIZES[:1] if number % 5 else SIZES[::-1])


def assert_a_round_fits(user, table, locale):
    """Its turns, its score sheet and its replay. The sheet must also have the server's figures."""
    views = play_a_round(table)
    path, spoken = f"{table.path}/rounds/1/sheet?names=true", {"Accept-Language": locale}
    sheet, game = ok(table.client.get(path, headers=spoken)), views[0]["game"]
    assert_turns_fit(user.leave_the_screen(), table, views)

    with user.timers_stopped(), user.hurrying():
        user.page.evaluate(SHOW_VIEW, [views[-1], table.players[0].token, True])
        expect(user.find(".felt .sheet")).to_be_visible()
    assert_fits(user)
    _assert_the_count_is_right(user, sheet, game)

    user.leave_the_screen()
    if table.view()["status"] == "playing":
        operator(table.client, "POST", f"tables/{table.id}/closing")
    user.open_replay(table.id)
    moves = table.moves(round=1)
    for move in (moves[0], moves[len(moves) // 2], moves[-1]):
        user.find("[type=range]").fill(str(moves.index(move) + 1))
        expect(user.page).to_have_url(re.compile(f"at={move['first_seq']}&"))
        assert_fits(user)
    step_to_the_count(user)
    assert_fits(user)
    _assert_the_count_is_right(user, sheet, game)


def step_to_the_count(user):
    """From a round's last move, which no sheet may hide."""
    expect(user.find(".felt .sheet")).to_have_count(0)
    user.page.keyboard.press("ArrowRight")
    expect(user.find(".felt .sheet")).to_be_visible()


def assert_moves_fit(user, table, moves, seat):
    """On the smallest screen, in the replay. The moves follow one another."""
    user.open_replay(table.id, f"?seat={seat}&at={moves[0]['first_seq']}")
    for move in moves:
        expect(user.page).to_have_url(re.compile(f"at={move['first_seq']}&"))
        assert_fits(user, SIZES[:1])
        user.page.keyboard.press("ArrowRight")


def assert_every_sign_fits(user, client, seats):
    """In play and in the replay, with the mano at the side."""
    options = {"signals": True, "target": 30}
    table = seat_long_names(client.open("truco", seats, rules="traditional", options=options))
    # The mano moves on by one seat each round.
    while (view := table.view())["state"]["mano"] != seats - 1:
        ok(table.on_turn().act({"type": "fold"}))
    make_every_sign(table.players.values())
    assert_turns_fit(user.leave_the_screen(), table, play_a_round(table, view["round"]))

    operator(client, "POST", f"tables/{table.id}/closing")
    moves = table.moves(round=view["round"])
    moves = [move for move in moves if move["action"]["type"] != "signal"]
    for seat in ("all", 0):
        assert_moves_fit(user, table, moves, seat)


def tallies(user):
    return [int(re.match(r"\d+", text)[0]) for text in user.find(".tally").all_inner_texts()]


def _assert_the_count_is_right(user, sheet, game):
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
