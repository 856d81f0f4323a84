"""Hints, and a browser that cannot sign."""

from playwright.sync_api import expect

from tests.support.client import ok


def test_a_hint_points_at_the_experts_card_and_is_not_offered_against_a_person(user, client):
    user.start("brisca", rules="traditional").wait_for_turn().press("Hint")
    hint = ok(user.seat(client).get("/hint"))
    expect(user.find(".remark")).to_contain_text(hint["sentence"])
    expect(user.find(".hinted")).to_have_attribute("data-key", hint["action"]["card"])

    table = client.open("dedo_cagado")
    table.join(seat=1)
    user.join(table.id)
    expect(user.find(".shuffle")).to_be_visible()
    expect(user.find("[data-key=Hint]")).to_have_count(0)


def test_a_browser_that_cannot_sign_says_so_and_plays(new_user, client):
    user = new_user()
    user.page.add_init_script("delete Crypto.prototype.subtle")
    user.start("brisca").wait_for_turn().move()
    expect(user.find(".log")).to_contain_text("guest plays")
    user.press("Menu")
    expect(user.find(".signing")).to_contain_text("Your moves are not signed")
    assert user.seat(client).view()["keys"] == [None, None]
    user.find("dialog").get_by_role("button", name="Resign").click()
    user.press("Audit", "link")
    expect(user.find(".verdict")).to_contain_text("not all is proved")
    expect(user.find(".browser .skipped[data-key=seal]")).to_contain_text(
        "No signature was checked"
    )
