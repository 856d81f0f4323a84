"""A match of several rounds, clicked to its end."""

from playwright.sync_api import expect

from tests.slow.web.stored_rounds import tallies
from tests.slow.web.test_whole_games import assert_the_audit_passes


def test_briscas_points_total_120_at_each_rounds_end_and_a_sheet_opens_again(user, client):
    def play_a_round():
        with user.hurrying():
            user.find(".turn.yours, .sheet").first.wait_for()
            while not user.find(".sheet").is_visible():
                user.move()
                user.find(".turn.yours, .sheet").first.wait_for()
        return tallies(user)

    table = client.open("brisca", 4, [1, 2, 3], rules="traditional", options={"target": 2})
    user.join(table.id)
    shown = [play_a_round()]
    while table.view()["round"] > len(shown):
        user.press("Next round")
        expect(user.find(".sheet")).to_have_count(0)
        shown.append(play_a_round())
    with user.hurrying():
        expect(user.find(".ending")).to_be_visible()
    assert {sum(each) for each in shown} == {120}
    expect(user.find(".scores .name")).to_have_text(["Us", "Them"])
    assert tallies(user) == shown[-1]

    user.press("Count")
    user.find("[name=sheet]").select_option("1")
    expect(user.find("dialog [data-key=card_points] .figure")).to_have_text([*map(str, shown[0])])
    user.page.reload()
    expect(user.find(".log li").last).to_contain_text("Round 1:")
    assert len(table.events()) > 120
    assert_the_audit_passes(user)
