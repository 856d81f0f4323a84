"""From each turn that a lobby can take, the page says what happened and offers a way on."""

from playwright.sync_api import expect

FRIENDS = ["friend"] * 3


def at_seat(user, seat, label):
    return user.find(f"[data-key=seat-{seat}] [data-key='{label}']")


def test_a_removed_guest_is_told_and_the_link_that_it_holds_ends(user, friend):
    host = user.start("truco", name="Ana", players=FRIENDS)
    friend.accept(old_link := host.invitation, "Beto", seat=1)
    at_seat(host, 1, "Remove").click()
    expect(friend.find(".lost")).to_contain_text("The host has removed you")
    expect(host.find(".lobby [readonly]")).not_to_have_value(old_link)
    friend.expect_outage(f"status of 404 .*{host.table_id}")


def test_when_the_host_leaves_the_one_who_stays_seats_bots_and_plays(user, friend):
    host = user.start("truco", name="Ana", players=FRIENDS)
    friend.accept(host.invitation, "Beto", seat=1)
    host.press("Leave")
    expect(friend.find(".lobby [role=status]")).to_contain_text("The host has gone")
    for seat in (0, 2, 3):
        at_seat(friend, seat, "Give to a bot").dblclick()
        expect(at_seat(friend, seat, "Give to a bot")).to_have_count(0)
    expect(friend.find(".hand .card")).to_have_count(3)
