"""Hints and reviews on the page."""

from playwright.sync_api import expect

from tests.slow.web.layout import assert_fits
from tests.support.client import ok


def test_a_review_opens_on_ones_own_seat_explains_its_slips_and_offers_another(user, client):
    table = client.open("escoba")
    rival = table.join("Beto", seat=0)
    user.join(table.id)
    while not (view := rival.view())["state"]["missed"]:
        if view["legal"]:
            ok(rival.act(view["legal"][-1]))
        else:
            user.wait_for_turn().card(user.cards()[0]).click()
            user.find(".controls .play").click()
            table.wait_for(lambda later, seq=view["seq"]: later["seq"] > seq)
    ok(rival.post("/resignation"))
    user.open_replay(table.id)
    user.press("Review")
    expect(user.find("[name=reviewed]")).to_have_value("1")
    for seat in (1, 0):
        user.find("[name=reviewed]").select_option(str(seat))
        moves = ok(table.get("/review", seat=seat))["moves"]
        slips = [move for move in moves if move["verdict"] != "fine"]
        words = [f"{move['sentence']}. {move['reason']}" for move in slips]
        mistakes = sum(move["verdict"] == "mistake" for move in slips)
        expect(user.find(".slips")).to_contain_text(f"Mistakes (?): {mistakes} ")
        expect(user.find(".chart circle title")).to_have_text(words)
        expect(user.find(".log :is(.mistake, .doubtful)")).to_have_count(len(words))
    user.press("First move")
    user.press("Next slip")
    expect(user.find(".remark")).to_have_text(words[0])
    assert_fits(user)


def test_a_hint_gives_its_reason(user, client):
    user.start("escoba").wait_for_turn().press("Hint")
    hint = ok(user.seat(client).get("/hint"))
    expect(user.find(".remark")).to_have_text(f"{hint['sentence']}. {hint['reason']}")
