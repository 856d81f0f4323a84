"""The lobby of a rematch."""

from playwright.sync_api import expect


def test_a_cancelled_rematch_makes_way_for_another_whose_seat_can_be_declined(user, friend):
    host = user.become_a_player("Ana").start("truco", name=None, players=["friend"])
    friend.accept(host.invitation, "Beto")
    friend.from_menu("Resign")
    host.press("Rematch")
    expect(host.find("[data-key=seat-1]")).to_contain_text("Kept for Beto")
    expect(friend.find("button.main")).to_have_text("Join the rematch")
    host.press("Cancel the table")
    friend.press("Rematch")
    host.press("Back to the last game", "link")
    expect(host.find("button.main")).to_have_text("Join the rematch")
    host.visit(friend.invitation.partition("?")[0])
    expect(host.find("[data-key=seat-0]")).to_contain_text("Kept for you")
    host.press("Decline")
    expect(friend.find("[data-key=seat-0]")).to_contain_text("Free seat")
    expect(host.find(".new-table")).to_be_visible()
