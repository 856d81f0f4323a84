"""A newcomer's bot, and each game's guide from the deal to the end."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.slow.web.axe import serious_faults
from tests.slow.web.layout import PHONE, SIZES, assert_fits
from tests.slow.web.test_first_game import GUIDE

OBEY = Path(__file__).with_name("obey_guide.js").read_text().rstrip(";\n")
LESSONS = {
    "truco": {"aim", "ranks"},
    "brisca": {"aim", "trumps", "taken", "last"},
    "escoba": {"aim", "points", "take", "last"},
    "dedo_cagado": {"aim", "draw"},
}


@pytest.mark.parametrize("game", LESSONS)
def test_doing_what_the_guide_says_finishes_a_first_game_with_no_card_covered(new_user, game):
    user = new_user(is_newcomer=True, viewport=PHONE, locale="es-ES").start(game)
    seen = []
    while "end" not in seen:
        new = user.page.wait_for_function(OBEY, arg=seen, polling=30, timeout=180_000)
        seen.append(new.json_value())
        assert_fits(user, SIZES[:1])
    assert set(seen) >= LESSONS[game]
    ended = user.table_id
    user.press("Revancha")
    user.page.wait_for_url(lambda url: ended not in url)
    expect(user.find(".hand")).to_be_visible()
    expect(user.find(".guide")).to_be_hidden()


def test_a_newcomer_gets_a_gentle_bot_and_a_guide_that_can_be_skipped_and_had_again(
    new_user, client
):
    user = new_user(is_newcomer=True, viewport=PHONE).visit("/#/")
    user.find("[name=game][value=brisca]").click()
    user.press("A bot")
    expect(user.find(GUIDE)).to_contain_text("the best takes them all: a trick")
    assert user.seat(client).view()["seats"][1]["bot"] == "basic"
    assert serious_faults(user, GUIDE) == []
    user.press("Next")
    user.press("Next")
    expect(user.wait_for_turn().find(GUIDE)).to_contain_text("ap a card")
    assert_fits(user, SIZES[:1])

    user.press("Skip guide")
    user.page.reload()
    expect(user.find(".turn.yours")).to_be_visible()
    expect(user.find(GUIDE)).to_be_hidden()
    user.from_menu("Guide me step by step", "checkbox")
    expect(user.find(GUIDE)).to_contain_text("a trick")

    expect(user.visit("/#/").find("[name=level]")).to_have_value("basic")
    user.find("[name=level]").select_option("expert")
    user.page.reload()
    expect(user.find("[name=level]")).to_have_value("expert")
