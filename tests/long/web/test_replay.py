"""Every game with all cards up, at every number of seats and under a review."""

import re

import pytest
from playwright.sync_api import expect

from domain.games import GAMES
from tests.slow.web.browser_user import operator
from tests.slow.web.layout import PHONE, SIZES, assert_fits
from tests.slow.web.stored_rounds import seat_long_names
from tests.slow.web.test_replay import assert_hands_are_readable


@pytest.mark.parametrize("game", GAMES)
def test_every_hand_is_readable_at_every_number_of_seats(new_user, client, game):
    user = new_user(locale="es-ES")
    for seats in GAMES[game].seat_counts:
        assert_hands_are_readable(user, client, game, seats)


def test_the_longest_count_fits_a_phone_with_no_figure_over_another(new_user, client):
    table = seat_long_names(client.open("escoba", 6))
    table.play_out()
    user = new_user(locale="es-ES", viewport=PHONE)
    user.open_replay(table.id, f"?at={table.view()['seq']}")
    expect(user.find(".sheet")).to_contain_text("(\N{MINUS SIGN}")
    assert_fits(user, SIZES[:1])
    overflowing = "all => all.filter(it => it.scrollWidth > it.clientWidth + 2).length"
    assert user.find(".sheet td").evaluate_all(overflowing) == 0


@pytest.mark.parametrize(
    ("game", "seats"), [("truco", 6), ("brisca", 6), ("escoba", 6), ("dedo_cagado", 8)]
)
def test_the_longest_review_fits_a_phone_with_all_cards_up(new_user, client, game, seats):
    table = seat_long_names(client.open(game, seats, rules="traditional"))
    for _ in range(2 * seats - 1):
        table.on_turn().move(lambda legal: min(legal, key=lambda each: each["type"] != "play"))
    operator(client, "POST", f"tables/{table.id}/closing")
    last = table.moves()[-1]
    words = {"sentence": "Aquí el experto juega otra", "reason": "Y lo explica así. " * 13}
    slip = last | words | {"verdict": "mistake"}
    user = new_user(locale="es-ES", viewport=PHONE)
    review = {
        "status": "ready",
        "moves": [slip, slip | {"seq": 0, "seat": (last["seat"] + 1) % seats}],
    }
    user.page.route(re.compile("/review(\\?|$)"), lambda route: route.fulfill(json=review))
    user.visit(f"/#/replay/{table.id}?at={last['first_seq']}")
    user.find("[name=reviewed]").select_option(str(last["seat"]))
    expect(user.find(".remark")).to_contain_text(words["reason"].strip())
    assert_fits(user, SIZES[:1])
