"""A newcomer's guide and bot."""

from playwright.sync_api import expect

from tests.slow.web.axe import serious_faults
from tests.slow.web.layout import PHONE, SIZES, assert_fits

GUIDE = ".guide"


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


def test_somebody_who_played_under_an_earlier_release_is_not_guided(user, client):
    table = client.start("brisca")
    as_release_1 = """seat => {
      localStorage.clear();
      localStorage[`tapete.seat.${seat.table}`] = JSON.stringify(seat);
    }"""
    user.page.evaluate(as_release_1, {"table": table.id, "token": table.players[0].token, "at": 1})
    user.visit("/#/").press("A bot")
    user.wait_for_turn()
    assert user.seat(client).view()["seats"][1]["bot"] == "expert"
    expect(user.find(GUIDE)).to_be_hidden()
