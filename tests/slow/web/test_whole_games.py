"""Each game, clicked from its deal to its audit."""

import pytest
from playwright.sync_api import expect

from tests.slow.web.browser_user import play_out

TOUCH_SCREEN = {"viewport": {"width": 390, "height": 780}, "has_touch": True}


def assert_the_audit_passes(user):
    user.press("Audit", "link")
    expect(user.find(".verdict")).to_have_text("The record holds.")
    expect(user.find(".browser .passed")).to_have_count(8)
    expect(user.find(".server .passed:not([data-key=notices])")).to_have_count(9)
    expect(user.find(".server .passed[data-key=signatures]")).to_be_visible()


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("truco", {"rules": "traditional", "players": ["expert"] * 3, "target": 2}),
        ("escoba", {"rules": "traditional", "players": ["expert"] * 5}),
        # An expert would shuffle its hand during the user's turn.
        ("dedo_cagado", {"rules": "traditional", "players": ["basic"] * 3}),
    ],
)
def test_a_game_is_clicked_to_its_end_and_the_browser_verifies_it(new_user, client, game, settings):
    user = new_user(**TOUCH_SCREEN).start(game, **settings)
    play_out(table := user.seat(client), user)
    view = table.view()
    assert view["status"] == "finished"
    verdict = user.find(".ending").inner_text()
    if game == "dedo_cagado":
        (loser,) = {0, 1, 2, 3} - set(view["winners"])
        assert verdict == (f"Bot {loser} is" if loser else "You are") + " the Dedo Cagado"
    else:
        assert (verdict == "You win!") == (view["winners"] == [0])

    assert_the_audit_passes(user)


def test_two_browsers_play_through_a_reload_and_on_to_a_rematch(user, new_user, client):
    host = user.start("truco", name="host", players=["friend"], target=2)
    friend = new_user(locale="es-AR").accept(host.invitation, "amiga")
    expect(host.find(".others .name")).to_have_text("amiga")
    table = host.seat(client)
    if table.view()["to_act"] == [1]:
        friend.wait_for_turn().move()
    host.wait_for_turn().move()
    expect(host.find(".hand .card")).to_have_count(2)
    hand, logged = host.cards(), host.find(".log li").last.inner_text()
    host.page.reload()
    expect(host.find(".log li").last).to_have_text(logged)
    assert host.cards() == hand
    play_out(table, host, friend)
    assert {each.find(".ending").inner_text() for each in (host, friend)} in (
        {"You win!", "Victoria de host"},
        {"Won by amiga", "¡Has ganado!"},
    )

    first = host.table_id
    host.press("Rematch")
    friend.press("Ir a la revancha")
    for each in (host, friend):
        expect(each.find(".hand .card")).to_have_count(3)
    assert host.table_id == friend.table_id != first
