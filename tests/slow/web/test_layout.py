"""A full table at three sizes. tests/long/web has the other tables."""

from playwright.sync_api import expect

from tests.slow.web.layout import FAULTS, SIZES, assert_fits
from tests.slow.web.stored_rounds import (
    assert_a_round_fits,
    seat_long_names,
)


def test_a_round_with_bots_and_its_replay_fit_every_screen_and_are_counted_right(new_user, client):
    options = {"flor": True, "target": 60}
    table = client.open("truco", 6, range(1, 6), rules="traditional", options=options)
    assert_a_round_fits(new_user(locale="es-AR"), seat_long_names(table), "es-AR")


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


def test_partners_sit_opposite_and_an_absent_player_is_told(user, client):
    # The clock plays until bots stand in for everybody, and their delay then holds the table still.
    table = client.open("brisca", 4, rules="traditional", turn_seconds=0.1, bot_delay=600)
    for seat in (1, 2, 3):
        table.join(f"guest {seat}", seat=seat)
    user.join(table.id)
    seq = table.wait_for(lambda view: len(view["away"]) == 4)["seq"]
    user.visit(f"/#/table/{table.id}")
    for place, seat in (("right", 1), ("top", 2), ("left", 3)):
        expect(user.find(f".{place} .name")).to_have_text(f"guest {seat}")
    expect(user.find(".top .notes")).to_contain_text("partner")
    expect(user.find(".log")).to_contain_text("(played by the clock)")
    assert_fits(user, SIZES[:1])
    user.press("Take my seat back")
    expect(user.find(".log")).to_contain_text("guest is back")
    assert table.events(after=seq)[0]["type"] == "seat_resumed"


def test_a_watcher_is_told(user, client):
    user.visit(f"/#/table/{client.start('truco', 4).id}")
    expect(user.find(".turn")).to_contain_text("You are watching")
    assert_fits(user)
