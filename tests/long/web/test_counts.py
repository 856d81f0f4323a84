"""The table shows what decides a round, and a sheet keeps counts apart from points."""

from playwright.sync_api import expect

from tests.slow.web.layout import assert_fits
from tests.slow.web.stored_rounds import SHOW_VIEW, seat_long_names

OPENING = ["2o", "3c", "4e", "6b"]
SHOW_SHEET = """async ([view, sheet]) => {
  const { scoreSheet } = await import("./static/js/board/sheet.js");
  document.querySelector(".felt .hand").replaceWith(scoreSheet(view, sheet));
}"""


def show(user, table, /, **state):
    """Seat 0's table, with a state that few deals lead to."""
    view = table.players[0].view()
    view["state"] |= state
    user.leave_the_screen().page.evaluate(SHOW_VIEW, [view, table.players[0].token, False])
    return view


def test_an_opening_escoba_stays_in_sight_until_the_viewer_has_played(new_user, client):
    user, table = new_user(locale="es-ES"), seat_long_names(client.open("escoba", 6))
    show(user, table, opening=OPENING, table=["5o", "7c", "1e"])
    expect(user.find(".centre .caption")).to_contain_text("Escoba de mano de María")
    expect(user.find(".centre .opening .card")).to_have_count(len(OPENING))
    assert_fits(user)
    show(user, table, opening=OPENING, hand=["1o", "1c"])
    expect(user.find(".hand .card")).to_have_count(2)
    expect(user.find(".centre .opening")).to_have_count(0)


def test_a_flor_is_counted_in_place_of_the_envido(user, client):
    table = client.start("truco", rules="traditional")
    show(user, table, flor=32, flores=[0])
    expect(user.find(".facts div")).to_have_text(["Worth1", "Your flor32"])
    show(user, table, flores=[1])
    expect(user.find(".facts div")).to_have_text(["Worth1"])


def test_a_sheet_gives_points_their_unit_and_explains_a_tie(user, client):
    view = show(user, client.start("brisca"))
    line = {"category": "tricks", "label": "Tricks", "figures": [2, 1], "points": [1, 0]}
    sheet = {"round": 1, "lines": [line], "points": [1, 0], "scores": [1, 1], "tie": "Tied at 1"}
    user.page.evaluate(SHOW_SHEET, [view, sheet])
    expect(user.find("[data-key=tricks] td")).to_have_text(["2 (1 point)", "1"])
    expect(user.find(".sheet .tie")).to_have_text("Tied at 1")
